// Translates the inline PTX of CUDA code. Each operand of an asm statement becomes a PTX register,
// and the statement's text is translated in place. All statements of a function share one
// Translator, because registers, labels, open braces and the carry flag last from one statement to
// the next.

#include "codegen/ptx/InlineAsm.h"

#include "codegen/ptx/InlineFragments.h"
#include "codegen/ptx/PinOperands.h"
#include "codegen/ptx/Translator.h"

using namespace llvm;

namespace cucc::ptx {

/// Declares a register for each operand of `statement`, and stores each input in its register.
static void bindOperands(Translator &translator, AsmStatement &statement) {
  for (auto [index, operand] : enumerate(statement.operands)) {
    if (!operand.type)
      continue;
    if (!operand.slot)
      operand.slot = operand.tiedTo ? statement.operands[*operand.tiedTo].slot
                                    : translator.allocate(operand.type);
    translator.declareOutermost(registerName(index), operand.slot);
    Value *input = statement.inputOf(operand);
    if (!input)
      continue;
    if (input->getType()->isIntegerTy() && operand.type->isIntegerTy())
      input = translator.builder.CreateZExtOrTrunc(input, operand.type);
    translator.builder.CreateStore(input, operand.slot);
  }
}

static Value *collectOutputs(IRBuilder<> &builder, const AsmStatement &statement) {
  Type *type = statement.call->getType();
  Value *all = nullptr;
  for (auto [index, operand] : enumerate(statement.operands)) {
    if (operand.argument)
      break;
    Value *value = builder.CreateLoad(operand.type, operand.slot);
    all = type->isStructTy()
              ? builder.CreateInsertValue(
                    all ? all : PoisonValue::get(type),
                    builder.CreateTruncOrBitCast(value, type->getStructElementType(index)), index)
              : builder.CreateTruncOrBitCast(value, type);
  }
  return all;
}

/// Emits the statement at the builder's insertion point, and returns the value of its outputs.
static Expected<Value *> emit(Translator &translator, AsmStatement &statement) {
  if (!statement.problem.empty())
    return createStringError(statement.problem);
  bindOperands(translator, statement);
  if (Error error = translator.translate(statement.statements))
    return error;
  // An empty statement that clobbers memory is a barrier for the compiler.
  const auto &code = *cast<InlineAsm>(statement.call->getCalledOperand());
  if (statement.statements.empty() && code.getConstraintString().contains("~{memory}"))
    translator.builder.CreateFence(AtomicOrdering::SequentiallyConsistent, SyncScope::SingleThread);
  return collectOutputs(translator.builder, statement);
}

/// Emits a call that stands for `error` in `statement`, and returns its result.
static Value *deferError(IRBuilder<> &builder, const CallInst &statement, Error error) {
  const MDNode *location = statement.getMetadata("cucc.location");
  const std::string name =
      kDeferredErrorPrefix.str() +
      (location ? cast<MDString>(location->getOperand(0))->getString().str() + ": " : "") +
      "error: " + describe(std::move(error));
  return builder.CreateCall(
      builder.GetInsertBlock()->getModule()->getOrInsertFunction(name, statement.getType()));
}

/// Puts the translation of `statement`, or a deferred error, in the place of its call, which starts
/// a block and is left unused. The translation goes into blocks of its own, which can be deleted if
/// it fails half-way.
static void translateStatement(Translator &translator, AsmStatement &statement) {
  IRBuilder<> &builder = translator.builder;
  CallInst &call = *statement.call;
  BasicBlock *first = call.getParent(), *before = first->getSinglePredecessor();
  BasicBlock *after = first->splitBasicBlock(&call);
  first->getTerminator()->eraseFromParent();
  builder.SetInsertPoint(first);
  builder.SetCurrentDebugLocation(call.getDebugLoc());

  Value *outputs = nullptr;
  if (Error error = emit(translator, statement).moveInto(outputs)) {
    before->getTerminator()->setSuccessor(0, after);
    auto emitted =
        to_vector(make_pointer_range(make_range(first->getIterator(), after->getIterator())));
    for (BasicBlock *block : emitted)
      block->dropAllReferences();
    for (BasicBlock *block : emitted)
      block->eraseFromParent();
    builder.SetInsertPoint(&call);
    outputs = deferError(builder, call, std::move(error));
  } else {
    builder.CreateBr(after);
  }
  if (!call.use_empty())
    call.replaceAllUsesWith(outputs);
}

/// Declares those of the function's parameters that its statements use, under the names that nvcc
/// gives them, and makes the block that `ret` goes to.
static void declareFrame(Translator &translator, Function &function, const Sharing &sharing) {
  IRBuilder<> &builder = translator.builder;
  auto declare = [&](std::string name, Value *storage) {
    Variable parameter;
    parameter.name = std::move(name);
    parameter.type = *findType("b8");
    translator.declareAt(parameter, storage);
    return storage;
  };
  // A small integer is passed in 32 bits.
  auto allocate = [&](Type *type) {
    return translator.allocate(
        type->isIntegerTy() && type->getIntegerBitWidth() < 32 ? builder.getInt32Ty() : type);
  };
  builder.SetInsertPointPastAllocas(&function);
  for (Argument &argument : function.args()) {
    const std::string name = (function.getName() + "_param_" + Twine(argument.getArgNo())).str();
    if (!sharing.undeclared.contains(name))
      continue;
    if (argument.hasByValAttr()) {
      declare(name, &argument);
      continue;
    }
    AllocaInst *copy = allocate(argument.getType());
    builder.CreateStore(
        argument.getType() == copy->getAllocatedType()
            ? &argument
            : builder.CreateIntCast(&argument, copy->getAllocatedType(), argument.hasSExtAttr()),
        declare(name, copy));
  }
  if (!sharing.returns)
    return;
  translator.returnBlock = BasicBlock::Create(function.getContext(), "return", &function);
  builder.SetInsertPoint(translator.returnBlock);
  Type *type = function.getReturnType();
  builder.CreateRet(type->isVoidTy()
                        ? nullptr
                        : builder.CreateLoad(type, declare("func_retval0", allocate(type))));
}

static void translateFunction(Function &function) {
  std::list<AsmStatement> statements = readAsmStatements(function);
  if (statements.empty())
    return;
  const Sharing sharing(statements);
  if (sharing.branchesBetweenStatements)
    statements = pinOperands(function);
  else
    splitAt(statements);
  Translator translator(function);
  declareFrame(translator, function, sharing);
  for (AsmStatement &statement : statements)
    translateStatement(translator, statement);

  IRBuilder<> &builder = translator.builder;
  for (const Translator::Jump &jump : translator.connectJumps()) {
    const AsmStatement &owner = *find_if(statements, [&](const AsmStatement &statement) {
      return any_of(statement.statements, [&](const Statement &each) {
        return each.text.data() == jump.statement.data();
      });
    });
    builder.SetInsertPoint(cast<BasicBlock>(jump.standIn));
    deferError(builder, *owner.call, jump.error());
    builder.CreateUnreachable();
  }
  for (const AsmStatement &statement : statements)
    statement.call->eraseFromParent();
}

void translateInlineAsm(Module &module) {
  inlineFragments(module);
  for (Function &function : module)
    translateFunction(function);
}

} // namespace cucc::ptx
