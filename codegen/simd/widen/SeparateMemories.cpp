// Without this, every store to global memory would have the next gang reload what is in shared
// memory. It must come before the regions are inlined, while arguments can still be recognised.

#include "codegen/simd/widen/SeparateMemories.h"

#include "codegen/ir/Primitives.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/MDBuilder.h>

using namespace llvm;

namespace cucc::codegen {

static const Value *accessedPointer(const Instruction &instruction) {
  const auto *call = dyn_cast<IntrinsicInst>(&instruction);
  if (!call)
    return getLoadStorePointerOperand(&instruction);
  if (call->getIntrinsicID() == Intrinsic::masked_store)
    return call->getArgOperand(1);
  return call->getIntrinsicID() == Intrinsic::masked_load ? call->getArgOperand(0) : nullptr;
}

void separateMemories(Module &module) {
  MDBuilder builder(module.getContext());
  MDNode *blocksOwn =
      MDNode::get(module.getContext(),
                  builder.createAliasScope("block's own", builder.createAliasScopeDomain("cucc")));
  for (Function &function : module)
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
