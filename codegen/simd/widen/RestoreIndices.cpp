// A gather takes twice the lanes with 32-bit indices as with whole addresses, but instruction
// selection sees only one block. The optimiser hoists and shares the parts of an address:
//
//   p = base + sext(index);  loop { gather(p + row) }
//     =>                     loop { gather((base + row) + sext(index)) }

#include "codegen/simd/widen/RestoreIndices.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace cucc::codegen {

static void restore(Use &addresses) {
  SmallVector<GetElementPtrInst *> uniformSteps;
  auto *step = dyn_cast<GetElementPtrInst>(addresses.get());
  for (; step && step->getNumIndices() == 1 && !step->getOperand(1)->getType()->isVectorTy();
       step = dyn_cast<GetElementPtrInst>(step->getPointerOperand()))
    uniformSteps.push_back(step);
  if (!step || step->getNumIndices() != 1 || step->getPointerOperandType()->isVectorTy() ||
      !isa<SExtInst, ZExtInst>(step->getOperand(1)))
    return;

  IRBuilder<> builder(cast<Instruction>(addresses.getUser()));
  Value *base = step->getPointerOperand(), *old = addresses.get();
  for (GetElementPtrInst *uniform : uniformSteps)
    base = builder.CreateGEP(uniform->getSourceElementType(), base, uniform->getOperand(1));
  Value *index = builder.Insert(cast<Instruction>(step->getOperand(1))->clone());
  addresses.set(builder.CreateGEP(step->getSourceElementType(), base, index));
  RecursivelyDeleteTriviallyDeadInstructions(old);
}

void restoreIndices(Module &module) {
  SmallVector<Use *> addresses;
  for (Function &function : module)
    for (Instruction &instruction : instructions(function))
      if (auto *call = dyn_cast<IntrinsicInst>(&instruction)) {
        if (call->getIntrinsicID() == Intrinsic::masked_gather && !call->use_empty())
          addresses.push_back(&call->getArgOperandUse(0));
        else if (call->getIntrinsicID() == Intrinsic::masked_scatter)
          addresses.push_back(&call->getArgOperandUse(1));
      }
  for (Use *each : addresses)
    restore(*each);
}

} // namespace cucc::codegen
