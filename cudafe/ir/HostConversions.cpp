// Before AVX-512, x86 converts only to signed integers, and each compiler builds the unsigned
// conversion in its own way. Programs come to rely on the result: a loop that subtracts a float
// from a size_t until that is 0 ends with g++, and never with Clang.
#include "cudafe/ir/HostConversions.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace cucc::cudafe {
namespace {

Value *convertThroughSigned(IRBuilder<> &builder, Value *value) {
  const auto constant = [&](double number) { return ConstantFP::get(value->getType(), number); };
  Value *low = builder.CreateFreeze(builder.CreateFPToSI(value, builder.getInt64Ty()));
  Value *high = builder.CreateXor(
      builder.CreateFPToSI(builder.CreateFSub(value, constant(0x1p63)), builder.getInt64Ty()),
      uint64_t(1) << 63);
  high = builder.CreateSelect(builder.CreateFCmpOGE(value, constant(0x1p64)), builder.getInt64(0),
                              high);
  return builder.CreateSelect(builder.CreateFCmpOGE(value, constant(0x1p63)), high, low);
}

} // namespace

void convertToUnsignedAsGcc(Module &module) {
  for (Function &function : module) {
    if (function.getFnAttribute("target-features").getValueAsString().contains("+avx512f"))
      continue;
    for (Instruction &instruction : make_early_inc_range(instructions(function))) {
      if (!isa<FPToUIInst>(instruction) || !instruction.getType()->isIntegerTy(64) ||
          instruction.getOperand(0)->getType()->isHalfTy())
        continue;
      IRBuilder<> builder(&instruction);
      instruction.replaceAllUsesWith(convertThroughSigned(builder, instruction.getOperand(0)));
      instruction.eraseFromParent();
    }
  }
}

} // namespace cucc::cudafe
