// Without this pass, LLVM would load shared memory again after every store to global memory, and
// could not keep a global sum in a register while a loop reads shared memory. It runs once on a
// thread's code, and once more on the gangs', before they are inlined into the entry.

#include "codegen/simd/optimise/SeparateMemories.h"

#include "codegen/ir/Parameters.h"
#include "codegen/ir/Primitives.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace cucc::codegen {

static const Value *accessedPointer(const Instruction &instruction) {
  const Value *pointer = nullptr;
  if (match(&instruction, m_MaskedLoad(m_Value(pointer), m_Value(), m_Value())) ||
      match(&instruction, m_MaskedStore(m_Value(), m_Value(pointer), m_Value())))
    return pointer;
  return getLoadStorePointerOperand(&instruction);
}

void separateMemories(Function &function) {
  MDBuilder builder(function.getContext());
  MDNode *blocksOwn =
      MDNode::get(function.getContext(),
                  builder.createAliasScope("block's own", builder.createAliasScopeDomain("cucc")));
  for (Instruction &instruction : instructions(function)) {
    const Value *pointer = accessedPointer(instruction);
    if (!pointer)
      continue;
    const auto add = [&](unsigned kind) {
      instruction.setMetadata(kind, MDNode::concatenate(instruction.getMetadata(kind), blocksOwn));
    };
    auto *object = const_cast<Value *>(getUnderlyingObject(pointer, /*MaxLookup=*/0));
    if (isBlockPrivate(pointer))
      add(LLVMContext::MD_alias_scope);
    else if (isa<Argument>(object) || fieldReadBy(*object).first)
      add(LLVMContext::MD_noalias);
  }
}

} // namespace cucc::codegen
