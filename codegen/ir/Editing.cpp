#include "codegen/ir/Editing.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace cucc::codegen {

SmallVector<Instruction *> reachableInstructions(Function &function) {
  SmallVector<Instruction *> order;
  for (BasicBlock *block : ReversePostOrderTraversal<Function *>(&function))
    append_range(order, make_pointer_range(*block));
  return order;
}

bool reaches(Instruction *start, InstructionTest goal, InstructionTest obstacle) {
  SmallSetVector<Instruction *, 8> starts;
  starts.insert(start);
  for (size_t i = 0; i < starts.size(); ++i)
    for (Instruction *next = starts[i]; next; next = next->getNextNode()) {
      if (goal(*next))
        return true;
      if (obstacle && obstacle(*next))
        break;
      if (next->isTerminator())
        for (BasicBlock *successor : successors(next))
          starts.insert(&successor->front());
    }
  return false;
}

void walkForward(Instruction &start, InstructionTest visit) {
  reaches(&start, [](Instruction &) { return false; }, std::not_fn(visit));
}

Instruction *pointOf(const Use &use) {
  auto *user = cast<Instruction>(use.getUser());
  const auto *phi = dyn_cast<PHINode>(user);
  return phi ? phi->getIncomingBlock(use)->getTerminator() : user;
}

void replaceAndErase(Instruction &old, Value *replacement) {
  old.replaceAllUsesWith(replacement);
  old.eraseFromParent();
}

FunctionType *signatureFor(Type *result, ArrayRef<Value *> arguments) {
  return FunctionType::get(result, map_to_vector(arguments, std::mem_fn(&Value::getType)), false);
}

CallInst *callByName(IRBuilder<> &builder, const Twine &name, Type *result,
                     ArrayRef<Value *> arguments) {
  Module &module = *builder.GetInsertBlock()->getModule();
  return builder.CreateCall(module.getOrInsertFunction(name.str(), signatureFor(result, arguments)),
                            arguments);
}

void enterIf(IRBuilder<> &builder, Value *condition, MDNode *weights) {
  builder.SetInsertPoint(SplitBlockAndInsertIfThen(condition, builder.GetInsertPoint(),
                                                   /*Unreachable=*/false, weights));
}

void enterIfUnlikely(IRBuilder<> &builder, Value *condition) {
  enterIf(builder, condition, MDBuilder(builder.getContext()).createUnlikelyBranchWeights());
}

} // namespace cucc::codegen
