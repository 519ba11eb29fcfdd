// A gather instruction handles twice as many lanes with 32-bit indices as with whole addresses.
// Instruction selection finds the indices only within one block, but the optimiser hoists and
// shares the parts of an address. This pass puts them back beside the gather:
//
//   p = base + sext(index);  loop { gather(p + row) }
//     =>                     loop { gather((base + row) + sext(index)) }

#include "codegen/simd/finish/RestoreIndices.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;
using namespace llvm::PatternMatch;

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

void restoreIndices(Function &function) {
  // Restoring deletes dead code, so it waits until the walk is over.
  SmallVector<Use *> addresses;
  for (Instruction &instruction : instructions(function)) {
    if (match(&instruction, m_Intrinsic<Intrinsic::masked_gather>()) && !instruction.use_empty())
      addresses.push_back(&instruction.getOperandUse(0));
    else if (match(&instruction, m_Intrinsic<Intrinsic::masked_scatter>()))
      addresses.push_back(&instruction.getOperandUse(1));
  }
  for (Use *each : addresses)
    restore(*each);
}

} // namespace cucc::codegen
