// The CPU flushes for free, but flushes `double` too, which -ftz does not. So its mode serves only
// a kernel that cannot reach any arithmetic on doubles. Other functions may have both kinds of
// caller, and always flush by code, which is right in either mode.

#include "codegen/portable/ChooseFlushing.h"

#include "codegen/numerics/FlushDenormals.h"
#include "codegen/portable/Primitives.h"
#include "codegen/portable/Reach.h"

#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace cucc::codegen {

/// A denormal double converts to zero in either mode, so casts do not count.
static bool computesOnDoubles(const Instruction &instruction) {
  return isa<BinaryOperator, FCmpInst, CallInst, AtomicRMWInst>(instruction) &&
         any_of(instruction.operand_values(), [](const Value *operand) {
           return operand->getType()->getScalarType()->isDoubleTy();
         });
}

void chooseFlushing(Module &module) {
  const Reach reach(module);
  auto cpuCanFlush = [&](Function &kernel) {
    return !(reach.effects(kernel) & kLeavesTheUnit) &&
           none_of(reach.functionsFrom(kernel), [](Function *function) {
             return any_of(instructions(*function), computesOnDoubles);
           });
  };
  for (Function &function : module) {
    if (function.isDeclaration())
      continue;
    if (isKernel(function) && cpuCanFlush(function))
      function.addFnAttr(kCpuFlushesAttribute);
    else
      flushDenormals(function);
  }
}

} // namespace cucc::codegen
