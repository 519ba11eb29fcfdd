#include "codegen/simd/kernel/Arrivals.h"

#include "codegen/simd/kernel/Instructions.h"
#include "codegen/simd/kernel/Scratch.h"

#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace cucc::codegen {

/// The name of the arrival flag. A thread sets the flag when it arrives, and the block clears it
/// after testing it.
constexpr StringLiteral kArrivedName = "cucc.arrived";

Instruction *repeatWhile(Value *condition, BasicBlock *test, Instruction &place) {
  Instruction *again = SplitBlockAndInsertIfThen(condition, &place, /*Unreachable=*/false);
  again->setSuccessor(0, test);
  return again;
}

void waitForArrivals(IRBuilder<> &builder) {
  callPrimitive(builder, Primitive::Wait)
      ->addFnAttr(Attribute::get(builder.getContext(), kAtBarrierAttribute));
}

void noteArrival(IRBuilder<> &builder) {
  Module &module = *builder.GetInsertBlock()->getModule();
  GlobalVariable *arrived = module.getNamedGlobal(kArrivedName);
  builder.CreateStore(builder.getInt32(1),
                      arrived ? arrived
                              : createScratch(module, builder.getInt32Ty(), kArrivedName));
}

void resumeOnArrival(Module &module, bool waitsOnMemory) {
  GlobalVariable *arrived = module.getNamedGlobal(kArrivedName);
  if (!arrived)
    return;
  for (CallInst *wait : callsTo(Primitive::Wait, module)) {
    IRBuilder<> builder(wait);
    Value *stuck = builder.CreateIsNull(builder.CreateLoad(builder.getInt32Ty(), arrived));
    builder.CreateStore(builder.getInt32(0), arrived);
    Instruction *ifStuck = nullptr, *otherwise = nullptr;
    SplitBlockAndInsertIfThenElse(stuck, wait, &ifStuck, &otherwise);
    wait->moveBefore(ifStuck->getIterator());
    builder.SetInsertPoint(otherwise);
    if (waitsOnMemory)
      callPrimitive(builder, Primitive::EndWait);
    else
      wait->setCalledFunction(declarePrimitive(module, Primitive::ReportDeadlock));
  }
}

} // namespace cucc::codegen
