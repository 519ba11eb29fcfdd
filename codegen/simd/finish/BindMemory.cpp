// Shared variables get their places in the block's shared memory, and scratch variables are laid
// out in the buffer that the runtime passes to the entry. This pass comes last because, as long as
// they are separate variables, LLVM knows that they do not overlap.

#include "codegen/simd/finish/BindMemory.h"

#include "codegen/ir/BuiltinVariables.h"
#include "codegen/ir/Globals.h"
#include "codegen/ir/Primitives.h"
#include "codegen/portable/LayOutShared.h"
#include "codegen/simd/kernel/Scratch.h"

#include <cstddef>

using namespace llvm;

namespace cucc::codegen {

/// The alignment of the buffer that the runtime passes.
constexpr uint64_t kScratchAlignment = 64;

void bindMemory(SimdKernel &kernel) {
  using enum SimdKernel::EntryParameter;
  Module &module = kernel.module();
  IRBuilder<> builder(module.getContext());
  builder.SetInsertPointPastAllocas(&kernel.entry());
  auto at = [&](Value *base, uint64_t offset) {
    return builder.CreatePtrAdd(base, builder.getInt64(offset));
  };
  Value *block = builder.CreateLoad(builder.getPtrTy(),
                                    at(kernel.parameter(Context), offsetof(abi::Thread, block)));
  Value *arena =
      builder.CreateLoad(builder.getPtrTy(), at(block, offsetof(abi::Block, shared)), "arena");
  Value *dynamicBytes =
      builder.CreateLoad(builder.getInt32Ty(), at(block, offsetof(abi::Block, dynamicSharedBytes)));

  uint64_t scratchBytes = kPrivateMargin;
  auto addressOf = [&](GlobalVariable &variable) -> Value * {
    if (variable.getName() == kDynamicSharedName)
      return at(arena, kernel.dynamicSharedOffset);
    if (isShared(variable))
      return sharedAddress(builder, arena, variable);
    // A variable that needs more alignment than the buffer has gets extra space, within which its
    // address is aligned at run time.
    const uint64_t alignment = variable.getAlign().valueOrOne().value();
    const uint64_t slack = alignment > kScratchAlignment ? alignment : 0;
    const uint64_t offset = alignTo(scratchBytes, kScratchAlignment) + slack;
    scratchBytes = offset + sizeOf(variable);
    Value *address = at(kernel.parameter(Scratch), offset);
    return slack ? builder.CreateIntrinsic(address->getType(), Intrinsic::ptrmask,
                                           {address, builder.getInt64(-slack)})
                 : address;
  };
  SmallVector<std::pair<GlobalVariable *, Value *>> addresses;
  for (GlobalVariable &variable : module.globals()) {
    variable.removeDeadConstantUsers();
    if ((isShared(variable) || isScratch(variable)) && !variable.use_empty())
      addresses.emplace_back(&variable, addressOf(variable));
  }
  for (const auto &[variable, address] : addresses)
    bindVariable(*variable, [address](IRBuilder<> &) { return address; });
  expandCalls(Primitive::SharedArena, module, [&](IRBuilder<> &) { return arena; });
  expandCalls(Primitive::DynamicSharedBytes, module, [&](IRBuilder<> &) { return dynamicBytes; });
  kernel.scratchBytes = scratchBytes + kPrivateMargin;
}

} // namespace cucc::codegen
