// The CPU flushes for free, but flushes everything, which -ftz does not. So its mode serves only a
// kernel that cannot reach any operation that needs denormals. Other functions may have both kinds
// of caller, and always flush by code, which is right in either mode.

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

/// A later optimiser turns this test of a real's bits into a comparison of the real with zero.
static bool testsBitsForZero(const Instruction &instruction) {
  return match(&instruction, m_ICmp(m_And(m_BitCast(m_Value()), m_MaxSignedValue()), m_Zero()));
}

/// A GPU keeps denormals in these, whatever -ftz says.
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
