// Branches, and the instructions that end a function or a thread.

#include "codegen/ptx/Opcodes.h"

using namespace llvm;

namespace cucc::ptx {

void branch(Operation &op) {
  op.ignore("uni");
  op.builder.CreateBr(op.translator.jumpTo(op.operand(0).name));
  op.endBlock();
}

void branchByIndex(Operation &op) {
  op.ignore("uni");
  op.requiredModifier("idx");
  const SmallVector<BasicBlock *> targets = op.translator.findTargets(op.operand(1).name);
  if (targets.empty())
    return op.fail("expected a list of branch targets");
  SwitchInst *choice = op.builder.CreateSwitch(op.source(0, kU32), targets.back());
  for (auto [index, target] : enumerate(drop_end(targets)))
    choice->addCase(op.builder.getInt32(index), target);
  op.endBlock();
}

void returnToCaller(Operation &op) {
  op.ignore("uni");
  op.builder.CreateBr(op.translator.returnBlock);
  op.endBlock();
}

void stop(Operation &op) {
  callPrimitive(op.builder, op.opcode == "exit" ? Primitive::Exit : Primitive::Trap)
      ->setDoesNotReturn();
  op.builder.CreateUnreachable();
  op.endBlock();
}

/// Emits nothing for pmevent, because there is no hardware profiler to signal.
void profilerEvent(Operation &op) {
  op.ignore("mask");
  op.source(0, kU32);
}

} // namespace cucc::ptx
