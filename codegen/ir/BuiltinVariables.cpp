#include "codegen/ir/BuiltinVariables.h"

#include <llvm/IR/ReplaceConstant.h>

using namespace llvm;

namespace cucc::codegen {

bool readsThreadIndexX(const Instruction &instruction) {
  const auto *load = dyn_cast<LoadInst>(&instruction);
  return load && isa<GlobalVariable>(load->getPointerOperand()) &&
         load->getPointerOperand()->getName() == "threadIdx";
}

Value *loadBuiltinVariable(IRBuilder<> &builder, StringRef name, unsigned axis) {
  Type *word = builder.getInt32Ty();
  Value *variable =
      builder.GetInsertBlock()->getModule()->getOrInsertGlobal(name, ArrayType::get(word, 3));
  return builder.CreateLoad(word, builder.CreateConstInBoundsGEP1_32(word, variable, axis));
}

Value *emitThreadRank(IRBuilder<> &builder) {
  Value *rank = loadBuiltinVariable(builder, "threadIdx", 2);
  for (const unsigned axis : {1, 0}) {
    Value *rows = builder.CreateMul(rank, loadBuiltinVariable(builder, "blockDim", axis));
    rank = builder.CreateAdd(rows, loadBuiltinVariable(builder, "threadIdx", axis));
  }
  return rank;
}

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
