#include "codegen/ptx/Translator.h"

#include "codegen/ptx/Opcodes.h"
#include "codegen/ptx/Variables.h"

#include <llvm/ADT/ScopeExit.h>

using namespace llvm;

namespace cucc::ptx {

/// Each name is looked up in every open scope, so the nesting depth is limited to bound the cost.
constexpr unsigned kMaxScopes = 256;

Translator::Translator(Function &function) : builder(function.getContext()), function(function) {}

AllocaInst *Translator::allocate(Type *type) {
  BasicBlock &entry = builder.GetInsertBlock()->getParent()->getEntryBlock();
  return IRBuilder<>(&entry, entry.begin()).CreateAlloca(type);
}

AllocaInst *Translator::carryFlag() {
  if (!carry)
    carry = allocate(builder.getInt1Ty());
  return carry;
}

BasicBlock *Translator::newBlock(const Twine &name) {
  return BasicBlock::Create(function.getContext(), name, &function,
                            builder.GetInsertBlock()->getNextNode());
}

AllocaInst *Translator::declareOutermost(StringRef name, Type *type) {
  return scopes.front().registers[name] = allocate(type);
}

void Translator::declare(const RegisterDeclaration &declaration) {
  Type *type = declaration.type.lower(function.getContext());
  Scope &scope = scopes.back();
  for (const auto &[stem, count] : declaration.names) {
    if (count)
      scope.ranges[stem] = {type, *count};
    else if (declaration.vectorLength == 1)
      scope.registers[stem] = allocate(type);
    else
      for (char component : StringRef("xyzw").take_front(declaration.vectorLength))
        scope.registers[(stem + "." + Twine(component)).str()] = allocate(type);
  }
}

AllocaInst *Translator::findRegister(StringRef name) {
  StringRef stem = name.rtrim("0123456789");
  for (Scope &scope : reverse(scopes)) {
    if (AllocaInst *found = scope.registers.lookup(name))
      return found;
    auto range = scope.ranges.find(stem);
    if (unsigned index = 0; range != scope.ranges.end() &&
                            !name.drop_front(stem.size()).getAsInteger(10, index) &&
                            index < range->second.count)
      return scope.registers[name] = allocate(range->second.type);
  }
  return nullptr;
}

Expected<Value *> Translator::declare(const Variable &variable) {
  Value *&storage = scopes.back().variables[variable.name];
  if (variable.space == "reg") {
    storage = scopes.back().registers[variable.name] =
        allocate(storageType(variable, function.getContext()));
  } else if (variable.space == "local" || variable.space == "param") {
    storage = allocate(storageType(variable, function.getContext()));
    cast<AllocaInst>(storage)->setAlignment(Align(variable.alignment));
  } else if (Error error = defineVariable(*function.getParent(), variable).moveInto(storage)) {
    return error;
  }
  return storage;
}

template <class T> T Translator::find(StringMap<T> Scope::*names, StringRef name) const {
  for (const Scope &scope : reverse(scopes))
    if (T found = (scope.*names).lookup(name))
      return found;
  return nullptr;
}

Value *Translator::findVariable(StringRef name) const {
  Value *own = find(&Scope::variables, name);
  return own ? own : function.getParent()->getNamedValue(name);
}
const BranchTargets *Translator::findTargets(StringRef name) const {
  return find(&Scope::targets, name);
}
BasicBlock *Translator::findLabel(StringRef name) const { return find(&Scope::labels, name); }

/// Creates a basic block for each label of the innermost scope in advance, so that a branch may
/// precede its label.
Error Translator::declareLabels(ArrayRef<Statement> statements) {
  int depth = 0;
  for (const Statement &statement : statements) {
    depth += std::holds_alternative<OpenBrace>(statement.node);
    if ((depth -= std::holds_alternative<CloseBrace>(statement.node)) < 0)
      break;
    if (const auto *label = std::get_if<Label>(&statement.node); label && depth == 0)
      if (!scopes.back().labels.try_emplace(label->name, newBlock(label->name)).second)
        return make_error<StatementError>(statement.text, "the label is already defined");
  }
  return Error::success();
}

Error Translator::translate(const Statement &statement, ArrayRef<Statement> following) {
  if (const auto *instruction = std::get_if<Instruction>(&statement.node)) {
    if (std::string problem = translateInstruction(*this, *instruction); !problem.empty())
      return make_error<StatementError>(statement.text, problem);
  } else if (const auto *declaration = std::get_if<RegisterDeclaration>(&statement.node)) {
    declare(*declaration);
  } else if (const auto *variable = std::get_if<Variable>(&statement.node)) {
    return declare(*variable).takeError();
  } else if (const auto *targets = std::get_if<BranchTargets>(&statement.node)) {
    scopes.back().targets[targets->name] = targets;
  } else if (const auto *label = std::get_if<Label>(&statement.node)) {
    BasicBlock *block = scopes.back().labels.lookup(label->name);
    builder.CreateBr(block);
    builder.SetInsertPoint(block);
  } else if (std::holds_alternative<OpenBrace>(statement.node)) {
    if (scopes.size() == kMaxScopes)
      return make_error<StatementError>(statement.text, "the braces are nested too deeply");
    scopes.emplace_back();
    return declareLabels(following);
  } else {
    if (scopes.size() == 1)
      return make_error<StatementError>(statement.text, "no brace is open");
    scopes.pop_back();
  }
  return Error::success();
}

Error Translator::translate(ArrayRef<Statement> statements) {
  // An earlier asm statement may have left scopes open, but labels do not outlive their asm
  // statement. So the first time that an inherited scope is the innermost one, its labels are
  // discarded and collected again from the remaining statements.
  size_t labelledDepth = scopes.size() + 1;
  // On an error, close the scopes that these statements opened.
  scope_exit closeBraces([this, depth = scopes.size()] { scopes.resize(depth); });
  for (; !statements.empty(); statements = statements.drop_front()) {
    if (scopes.size() < labelledDepth) {
      labelledDepth = scopes.size();
      scopes.back().labels.clear();
      scopes.back().targets.clear();
      if (Error error = declareLabels(statements))
        return error;
    }
    if (Error error = translate(statements.front(), statements.drop_front()))
      return error;
  }
  closeBraces.release();
  return Error::success();
}

} // namespace cucc::ptx
