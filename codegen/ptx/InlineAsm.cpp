// Translates the inline PTX of CUDA code. Each operand of an asm statement becomes a PTX register,
// and the statement's text is translated in place. All statements of a function share one
// Translator, because registers, open braces and the carry flag last from one statement to the
// next.

#include "codegen/ptx/InlineAsm.h"

#include "codegen/ir/Editing.h"
#include "codegen/ptx/Translator.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace cucc::ptx {
namespace {

/// The registers that stand for one statement's operands.
struct Operands {
  std::vector<std::string> spellings; ///< The text that replaces %0, %1 and so on.
  SmallVector<AllocaInst *> outputs;
};

} // namespace

static SmallVector<CallInst *> asmStatements(Function &function) {
  return filter_to_vector(codegen::instructionsOf<CallInst>(function),
                          std::mem_fn(&CallInst::isInlineAsm));
}

static const InlineAsm &asmOf(const CallInst &call) {
  return *cast<InlineAsm>(call.getCalledOperand());
}

/// Returns the positions in the asm text of `call` at which it first reads and first writes the
/// carry flag. A position is npos if there is no such use.
static std::pair<size_t, size_t> carryUses(const CallInst &call) {
  StringRef text = asmOf(call).getAsmString();
  return {std::min({text.find("addc."), text.find("subc."), text.find("madc.")}), text.find(".cc")};
}

static bool readsCallersCarry(Function &function) {
  for (CallInst *call : asmStatements(function))
    if (auto [read, write] = carryUses(*call); read != write)
      return read < write;
  return false;
}

static bool usesCarry(Function &function) {
  return any_of(asmStatements(function), [](CallInst *call) {
    auto [read, write] = carryUses(*call);
    return read != write;
  });
}

/// Inlines functions until every carry chain lies within one function. The translator keeps the
/// carry flag local to a function, but programs wrap each instruction of a chain in its own
/// function and rely on nvcc to inline them. While some function reads the flag before setting it,
/// each iteration inlines one more level of the functions that use the flag.
static void inlineCarryChains(Module &module) {
  // The limit only guards against recursion.
  constexpr unsigned kMaxLevels = 16;
  for (unsigned level = 0; level < kMaxLevels; ++level) {
    if (none_of(module, [](Function &f) { return !f.use_empty() && readsCallersCarry(f); }))
      return;
    SmallVector<CallInst *> calls;
    for (Function &function : module)
      if (usesCarry(function))
        for (User *user : function.users())
          if (auto *call = dyn_cast<CallInst>(user);
              call && call->getCalledFunction() == &function && call->getFunction() != &function)
            calls.push_back(call);
    for (CallInst *call : calls) {
      InlineFunctionInfo info;
      InlineFunction(*call, info);
    }
  }
}

/// Returns the type of the register for an operand of `type`. An integer, such as a `bool` or a
/// `char`, takes the width that its constraint names.
static Type *registerType(Type *type, StringRef constraint) {
  unsigned bits =
      StringSwitch<unsigned>(constraint).Case("h", 16).Case("r", 32).Case("l", 64).Default(0);
  return type->isIntegerTy() && bits ? IntegerType::get(type->getContext(), bits) : type;
}

static ArrayRef<Type *> outputTypes(Type *const &result) {
  if (auto *several = dyn_cast<StructType>(result))
    return several->elements();
  return result->isVoidTy() ? ArrayRef<Type *>() : result;
}

/// Declares a register for each operand of `call`, and stores each input in its register.
static Expected<Operands> bindOperands(Translator &translator, CallInst &call) {
  IRBuilder<> &builder = translator.builder;
  Operands operands;
  Type *result = call.getType();
  unsigned inputs = 0;
  for (const InlineAsm::ConstraintInfo &constraint : asmOf(call).ParseConstraints()) {
    if (constraint.Type == InlineAsm::isClobber)
      continue;
    StringRef code = constraint.Codes.front();
    if (constraint.isIndirect)
      return createStringError("unsupported asm constraint '" + code + "'");
    std::string name = "%operand" + std::to_string(operands.spellings.size());
    operands.spellings.push_back(name);
    if (constraint.Type == InlineAsm::isOutput) {
      Type *type = registerType(outputTypes(result)[operands.outputs.size()], code);
      operands.outputs.push_back(translator.declareOutermost(name, type));
      continue;
    }

    Value *input = call.getArgOperand(inputs++);
    unsigned tied = 0;
    bool isTied = !code.getAsInteger(10, tied);
    if (auto *constant = dyn_cast<ConstantInt>(input); constant && (code == "n" || code == "i")) {
      operands.spellings.back() = toString(constant->getValue(), 10, constant->getBitWidth() > 1);
      continue;
    }
    AllocaInst *slot =
        isTied ? operands.outputs[tied]
               : translator.declareOutermost(name, registerType(input->getType(), code));
    if (input->getType()->isIntegerTy() && slot->getAllocatedType()->isIntegerTy())
      input = builder.CreateZExtOrTrunc(input, slot->getAllocatedType());
    builder.CreateStore(input, slot);
  }
  return operands;
}

/// Expands LLVM's escapes: $0 or ${0:x} is an operand, and $$, $( $| and $) are $, { | and }.
static Expected<std::string> substitute(StringRef text, ArrayRef<std::string> spellings) {
  std::string result;
  for (;;) {
    StringRef plain = text.take_until([](char c) { return c == '$'; });
    result += plain;
    if (plain.size() == text.size())
      return result;
    text = text.drop_front(plain.size() + 1);
    if (size_t escape = StringRef("$(|)").find(text.take_front()); !text.empty() && escape < 4) {
      result += "${|}"[escape];
      text = text.drop_front();
      continue;
    }
    bool braced = text.consume_front("{");
    unsigned index = 0;
    if (text.consumeInteger(10, index) || index >= spellings.size())
      return createStringError("invalid operand reference in an asm statement");
    result += spellings[index];
    if (braced)
      text = text.split('}').second;
  }
}

static Value *collectOutputs(IRBuilder<> &builder, ArrayRef<AllocaInst *> outputs, Type *type) {
  Value *all = PoisonValue::get(type);
  for (auto [index, slot] : enumerate(outputs)) {
    Value *value = builder.CreateTruncOrBitCast(builder.CreateLoad(slot->getAllocatedType(), slot),
                                                outputTypes(type)[index]);
    all = type->isStructTy() ? builder.CreateInsertValue(all, value, index) : value;
  }
  return all;
}

/// Emits the statement at the builder's insertion point, and returns the value of its outputs.
static Expected<Value *> emit(Translator &translator, CallInst &call) {
  IRBuilder<> &builder = translator.builder;
  Expected<Operands> operands = bindOperands(translator, call);
  if (!operands)
    return operands.takeError();
  Expected<std::string> text = substitute(asmOf(call).getAsmString(), operands->spellings);
  if (!text)
    return text.takeError();
  Expected<std::vector<Statement>> statements = parseStatements(*text);
  // A StatementError points into `text`, so it must become a string before `text` is destroyed.
  if (Error error = statements ? translator.translate(*statements) : statements.takeError())
    return createStringError(join(split(toString(std::move(error)), "%operand"), "%"));
  // An empty statement that clobbers memory is a barrier for the compiler.
  if (statements->empty() && asmOf(call).getConstraintString().contains("~{memory}"))
    builder.CreateFence(AtomicOrdering::SequentiallyConsistent, SyncScope::SingleThread);
  return operands->outputs.empty() ? nullptr
                                   : collectOutputs(builder, operands->outputs, call.getType());
}

/// Returns "file:line:column: " if the front end recorded where `call` is.
static std::string locationOf(const CallInst &call) {
  const MDNode *location = call.getMetadata("cucc.location");
  return location ? cast<MDString>(location->getOperand(0))->getString().str() + ": " : "";
}

/// Replaces `call`, which starts a block, with its translation or with a deferred error. The
/// translation goes into blocks of its own, which can be deleted if it fails half-way.
static void translateStatement(Translator &translator, CallInst &call) {
  IRBuilder<> &builder = translator.builder;
  BasicBlock *first = call.getParent(), *before = first->getSinglePredecessor();
  BasicBlock *after = first->splitBasicBlock(&call);
  first->getTerminator()->eraseFromParent();
  builder.SetInsertPoint(first);
  builder.SetCurrentDebugLocation(call.getDebugLoc());

  Value *outputs = nullptr;
  if (Error error = emit(translator, call).moveInto(outputs)) {
    before->getTerminator()->setSuccessor(0, after);
    auto emitted =
        to_vector(make_pointer_range(make_range(first->getIterator(), after->getIterator())));
    for (BasicBlock *block : emitted)
      block->dropAllReferences();
    for (BasicBlock *block : emitted)
      block->eraseFromParent();
    std::string name =
        kDeferredErrorPrefix.str() + locationOf(call) + "error: " + toString(std::move(error));
    builder.SetInsertPoint(&call);
    outputs = builder.CreateCall(call.getModule()->getOrInsertFunction(name, call.getType()));
  } else {
    builder.CreateBr(after);
  }
  if (!call.use_empty())
    call.replaceAllUsesWith(outputs);
  call.eraseFromParent();
}

void translateInlineAsm(Module &module) {
  inlineCarryChains(module);
  for (Function &function : module) {
    Translator translator(function);
    const SmallVector<CallInst *> statements = asmStatements(function);
    // Splitting a block moves its tail, so the last statement goes first and each tail is short.
    for (CallInst *call : reverse(statements))
      call->getParent()->splitBasicBlock(call);
    for (CallInst *call : statements)
      translateStatement(translator, *call);
  }
}

} // namespace cucc::ptx
