// Programs cast `float[4]` to `float4`, or read a `char` variable as an `int`, and that works on a
// GPU because of how its compiler lays variables out. The alignment checks must not fail on such
// casts. Shared variables get their alignment when they are laid out.

#include "codegen/portable/AlignForCasts.h"

#include "codegen/ir/Editing.h"
#include "codegen/ir/PortableIr.h"

#include <llvm/IR/Instructions.h>

using namespace llvm;

namespace cucc::codegen {

template <class Variable> static void raiseAlignment(Variable &variable, Align least) {
  variable.setAlignment(std::max(MaybeAlign(variable.getAlign()).valueOrOne(), least));
}

void alignForCasts(Module &module) {
  const auto ofAggregate = [&](Type *type) {
    return alignmentForCasts(module.getDataLayout().getTypeAllocSize(type));
  };
  for (GlobalVariable &variable : module.globals())
    if (!variable.isDeclaration() && !spaceOf(variable).empty() && !isShared(variable) &&
        variable.getValueType()->isAggregateType())
      raiseAlignment(variable, ofAggregate(variable.getValueType()));
  // A GPU keeps a narrow scalar in a whole register.
  const Align ofRegister(4);
  for (Function &function : module)
    for (AllocaInst *local : instructionsOf<AllocaInst>(function)) {
      Type *type = local->getAllocatedType();
      raiseAlignment(*local, type->isAggregateType() ? ofAggregate(type) : ofRegister);
    }
}

} // namespace cucc::codegen
