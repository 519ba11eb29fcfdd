// Setting the CPU's flush-to-zero mode costs nothing, but it flushes every operation, and -ftz only
// some. So the mode is used only for a kernel that can reach no operation that needs denormals.
// A device function may be called in either mode, so it flushes with explicit code.

#include "codegen/portable/ChooseFlushing.h"

#include "codegen/ir/CallGraphEffects.h"
#include "codegen/ir/InlineLate.h"
#include "codegen/ir/Primitives.h"
#include "codegen/portable/FlushDenormals.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace cucc::codegen {

/// A denormal double converts to zero in either mode, so casts do not count.
static bool computesOnDoubles(const Instruction &instruction) {
  return isa<BinaryOperator, FCmpInst, CallInst, AtomicRMWInst>(instruction) &&
         any_of(instruction.operand_values(), [](const Value *operand) {
           return operand->getType()->getScalarType()->isDoubleTy();
         });
}

/// The optimiser may later turn this test of a float's bits into a comparison with zero, which the
/// CPU's mode would affect.
static bool testsBitsForZero(const Instruction &instruction) {
  return match(&instruction, m_ICmp(m_And(m_BitCast(m_Value()), m_MaxSignedValue()), m_Zero()));
}

/// A GPU's atomic addition in shared memory keeps denormals, whatever -ftz says.
static bool addsAtomicallyInShared(const Instruction &instruction) {
  const auto *update = dyn_cast<AtomicRMWInst>(&instruction);
  return update && update->getType()->isFloatTy() && isBlockPrivate(update->getPointerOperand());
}

static bool needsDenormals(Function *function) {
  return isInlinedLate(*function, kKeepsDenormals) ||
         any_of(instructions(*function), [](const Instruction &instruction) {
           return computesOnDoubles(instruction) || testsBitsForZero(instruction) ||
                  addsAtomicallyInShared(instruction);
         });
}

void chooseFlushing(Module &module) {
  const CallGraphEffects callGraph(module);
  auto cpuCanFlush = [&](Function &kernel) {
    return !(callGraph.effects(kernel) & kLeavesTheUnit) &&
           none_of(callGraph.functionsFrom(kernel), needsDenormals);
  };
  for (Function &function : module) {
    function.removeFnAttr(Attribute::NoImplicitFloat);
    if (function.isDeclaration() || isInlinedLate(function, kKeepsDenormals))
      continue;
    if (isKernel(function) && cpuCanFlush(function)) {
      function.addFnAttr(kCpuFlushesAttribute);
      flushSignOperations(function);
    } else {
      flushDenormals(function);
    }
  }
}

} // namespace cucc::codegen
