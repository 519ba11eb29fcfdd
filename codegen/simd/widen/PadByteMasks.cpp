// LLVM 22 pads a mask of 8 lanes to 16 with kmovb, then takes that for a plain copy: where it
// spills the result, it stores the source with its upper lanes still on, and the access spreads to
// 16 bytes. So the mask is padded here, in an integer register.

#include "codegen/simd/widen/PadByteMasks.h"

#include "codegen/target/Target.h"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

constexpr unsigned kLanes = 8;

Value *padMask(IRBuilder<> &builder, Value *mask) {
  Type *word = builder.getInt32Ty();
  Value *bits = builder.CreateZExt(builder.CreateBitCast(mask, builder.getIntNTy(kLanes)), word);
  // Keeps instruction selection from seeing a padded mask again.
  auto *opaque = InlineAsm::get(FunctionType::get(word, {word}, false), "", "=r,0", false);
  bits = builder.CreateTrunc(builder.CreateCall(opaque, {bits}), builder.getIntNTy(2 * kLanes));
  return builder.CreateBitCast(bits, FixedVectorType::get(builder.getInt1Ty(), 2 * kLanes));
}

void pad(IntrinsicInst &access) {
  const bool isLoad = access.getIntrinsicID() == Intrinsic::masked_load;
  const unsigned address = isLoad ? 0 : 1;
  Value *data = access.getArgOperand(isLoad ? 2 : 0), *mask = access.getArgOperand(address + 1);
  IRBuilder<> builder(&access);
  if (data->getType() != FixedVectorType::get(builder.getInt8Ty(), kLanes) || isa<Constant>(mask))
    return;
  data = builder.CreateShuffleVector(data, createSequentialMask(0, kLanes, kLanes));
  mask = padMask(builder, mask);
  Value *start = access.getArgOperand(address);
  if (isLoad)
    access.replaceAllUsesWith(builder.CreateShuffleVector(
        builder.CreateMaskedLoad(data->getType(), start, Align(1), mask, data),
        createSequentialMask(0, kLanes, 0)));
  else
    builder.CreateMaskedStore(data, start, Align(1), mask);
  access.eraseFromParent();
}

} // namespace

void padByteMasks(SimdKernel &kernel) {
  if (!kernel.target().hasMaskRegisters())
    return;
  for (Function &function : kernel.module())
    for (Instruction &instruction : make_early_inc_range(instructions(function)))
      if (auto *call = dyn_cast<IntrinsicInst>(&instruction);
          call &&
          is_contained({Intrinsic::masked_load, Intrinsic::masked_store}, call->getIntrinsicID()))
        pad(*call);
}

} // namespace cucc::codegen
