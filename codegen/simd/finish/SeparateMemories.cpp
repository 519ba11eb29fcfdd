// Without this pass, LLVM would load shared memory again after every store to global memory. It
// must run before the regions are inlined, while the kernel's arguments can still be recognised.

#include "codegen/simd/finish/SeparateMemories.h"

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
    if (isBlockPrivate(pointer))
      instruction.setMetadata(LLVMContext::MD_alias_scope, blocksOwn);
    else if (isa<Argument>(getUnderlyingObject(pointer)))
      instruction.setMetadata(LLVMContext::MD_noalias, blocksOwn);
  }
}

} // namespace cucc::codegen
