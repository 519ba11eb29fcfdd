#include "codegen/ir/BuiltinVariables.h"

#include <llvm/IR/ReplaceConstant.h>

using namespace llvm;

namespace cucc::codegen {

void bindVariable(GlobalVariable &variable, function_ref<Value *(IRBuilder<> &)> address) {
  convertUsersOfConstantsToInstructions({&variable});
  DenseMap<Function *, Value *> addresses;
  for (Use &use : make_early_inc_range(variable.uses())) {
    auto *user = dyn_cast<Instruction>(use.getUser());
    if (!user)
      continue;
    Value *&bound = addresses[user->getFunction()];
    if (!bound) {
      IRBuilder<> builder(user->getContext());
      builder.SetInsertPointPastAllocas(user->getFunction());
      builder.SetCurrentDebugLocation({});
      bound = address(builder);
    }
    use.set(bound);
  }
}

} // namespace cucc::codegen
