// Hashes and generators often overflow an `int`, and get away with it on a GPU. Here the optimiser
// knows more, such as that an index is not negative, and would conclude that `i * 1103515245` is
// not either; and each engine would conclude something else. So the promise that nothing overflows
// is kept only where breaking it would lead out of bounds anyway. Addresses are regular because of
// it.

#include "codegen/portable/WrapOverflow.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace cucc::codegen {

/// Whether an operand that has overflowed would leave the result far out of range too.
static bool passesOverflowOn(const Instruction &instruction) {
  return (isa<OverflowingBinaryOperator>(instruction) && !isa<TruncInst>(instruction)) ||
         isa<SExtInst, ZExtInst, PHINode, SelectInst>(instruction) ||
         match(&instruction, m_DisjointOr(m_Value(), m_Value()));
}

static bool countsLoop(const Instruction &step) {
  const auto *counter = dyn_cast<PHINode>(step.getOperand(0));
  return (step.getOpcode() == Instruction::Add || step.getOpcode() == Instruction::Sub) &&
         counter && is_contained(counter->incoming_values(), &step) &&
         (any_of(counter->users(), IsaPred<ICmpInst>) || any_of(step.users(), IsaPred<ICmpInst>));
}

void wrapOverflow(Function &function) {
  SetVector<Instruction *> indices;
  auto addOperands = [&](Instruction &user) {
    for (Value *operand : user.operands())
      if (auto *source = dyn_cast<Instruction>(operand); source && passesOverflowOn(*source))
        indices.insert(source);
  };
  for (Instruction &instruction : instructions(function))
    if (isa<GetElementPtrInst>(instruction))
      addOperands(instruction);
  for (size_t next = 0; next < indices.size(); ++next)
    addOperands(*indices[next]);

  for (Instruction &instruction : instructions(function))
    if (isa<BinaryOperator>(instruction) && isa<OverflowingBinaryOperator>(instruction) &&
        !indices.contains(&instruction) && !countsLoop(instruction))
      instruction.setHasNoSignedWrap(false);
}

} // namespace cucc::codegen
