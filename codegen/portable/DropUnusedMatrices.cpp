// nvcc removes a matrix load whose result is not used, so working programs have such loads from a
// null pointer. LLVM keeps ours, because they are collectives.

#include "codegen/portable/DropUnusedMatrices.h"

#include "codegen/ir/Primitives.h"

#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace cucc::codegen {

void dropUnusedMatrices(Function &function) {
  // An operation mostly follows those that give its operands.
  const SmallVector<CallInst *> operations = callsWith(Property::OnMatrices, function);
  for (CallInst *operation : reverse(operations)) {
    if (!operation->use_empty())
      continue;
    SmallVector<WeakTrackingVH> operands(operation->arg_begin(), operation->arg_end());
    operation->eraseFromParent();
    RecursivelyDeleteTriviallyDeadInstructionsPermissive(operands);
  }
}

} // namespace cucc::codegen
