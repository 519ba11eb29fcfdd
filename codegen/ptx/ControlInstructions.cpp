// Branches and calls.

#include "codegen/ir/Editing.h"
#include "codegen/ptx/Opcodes.h"
#include "codegen/ptx/Variables.h"

using namespace llvm;

namespace cucc::ptx {

static BasicBlock *target(Operation &op, const Operand &label) {
  if (BasicBlock *found = op.translator.findLabel(label.name))
    return found;
  op.fail("unknown label '" + label.name + "'");
  return op.builder.GetInsertBlock();
}

void branch(Operation &op) {
  op.ignore("uni");
  op.builder.CreateBr(target(op, op.operand(0)));
  op.endBlock();
}

void branchByIndex(Operation &op) {
  op.ignore("uni");
  op.requiredModifier("idx");
  const BranchTargets *targets = op.translator.findTargets(op.operand(1).name);
  if (!targets || targets->labels.empty())
    return op.fail("expected a list of branch targets");
  SwitchInst *choice =
      op.builder.CreateSwitch(op.source(0, kU32), target(op, targets->labels.back()));
  for (auto [index, label] : enumerate(drop_end(targets->labels)))
    choice->addCase(op.builder.getInt32(index), target(op, label));
  op.endBlock();
}

void returnToCaller(Operation &op) {
  op.ignore("uni");
  if (!op.translator.returnBlock)
    return op.fail("inline PTX cannot return");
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

/// Returns the alloca of the register or .param variable variable that `operand` names, or null.
static AllocaInst *slotOf(Operation &op, const Operand &operand) {
  AllocaInst *slot = op.translator.findRegister(operand.name);
  return slot ? slot : dyn_cast_or_null<AllocaInst>(op.translator.findVariable(operand.name));
}

void callFunction(Operation &op) {
  IRBuilder<> &builder = op.builder;
  op.ignore("uni");
  unsigned next = 0;
  auto takeList = [&]() -> ArrayRef<Operand> {
    if (next < op.operandCount() && op.operand(next).kind == Operand::Vector)
      return op.operand(next++).parts;
    return {};
  };
  ArrayRef<Operand> results = takeList();
  const Operand &callee = op.operand(next++);
  auto *function = dyn_cast_or_null<Function>(op.translator.findVariable(callee.name));
  Values arguments;
  for (auto [index, argument] : enumerate(takeList())) {
    if (AllocaInst *slot = slotOf(op, argument))
      arguments.push_back(builder.CreateLoad(passedType(slot->getAllocatedType()), slot));
    else if (function && index < function->arg_size() &&
             function->getArg(index)->getType()->isIntegerTy())
      arguments.push_back(op.read(
          argument, kB32.withBits(function->getArg(index)->getType()->getIntegerBitWidth())));
    else
      return op.fail("expected a register or a parameter to pass");
  }
  AllocaInst *result = results.size() == 1 ? slotOf(op, results.front()) : nullptr;
  if (!result && !results.empty())
    return op.fail("expected one register or parameter for the result");

  auto *type = codegen::signatureFor(
      result ? passedType(result->getAllocatedType()) : builder.getVoidTy(), arguments);
  if (!function)
    op.operand(next); // An indirect call ends with a prototype, which is not needed.
  else if (function->getFunctionType() != type || function->getCallingConv() != CallingConv::C)
    return op.fail("the call does not match the declaration of '" + callee.name + "'");
  Value *address =
      function ? function : builder.CreateIntToPtr(op.read(callee, kB64), builder.getPtrTy());
  CallInst *call = builder.CreateCall(type, address, arguments);
  call->setConvergent();
  if (result)
    builder.CreateStore(call, result);
}

} // namespace cucc::ptx
