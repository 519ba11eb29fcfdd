// On either engine a block stays on one OS thread, and its threads switch only at primitives. So a
// plain load and store of memory that only the block sees are already atomic. So is an update whose
// scope is one OS thread.

#include "codegen/portable/RelaxPrivateAtomics.h"

#include "codegen/ir/PortableIr.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/LowerAtomic.h>

using namespace llvm;

namespace cucc::codegen {

void relaxPrivateAtomics(Function &function) {
  for (Instruction &instruction : make_early_inc_range(instructions(function))) {
    if (!isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction) ||
        !(isBlockPrivate(instruction.getOperand(0)) ||
          getAtomicSyncScopeID(&instruction) == SyncScope::SingleThread))
      continue;
    if (auto *update = dyn_cast<AtomicRMWInst>(&instruction))
      lowerAtomicRMWInst(update);
    else
      lowerAtomicCmpXchgInst(cast<AtomicCmpXchgInst>(&instruction));
  }
}

} // namespace cucc::codegen
