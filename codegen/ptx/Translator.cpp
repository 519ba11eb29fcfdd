#include "codegen/ptx/Translator.h"

#include "codegen/ptx/Functions.h"
#include "codegen/ptx/Opcodes.h"
#include "codegen/ptx/Variables.h"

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

AllocaInst *Translator::findRegister(StringRef name) {
  StringRef stem = name.rtrim("0123456789");
  for (Scope &scope : reverse(scopes)) {
    if (AllocaInst *found = scope.registers.lookup(name))
      return found;
    const RegisterRange *range = scope.ranges.lookup(stem);
    if (uint64_t index = 0;
        range && !name.drop_front(stem.size()).getAsInteger(10, index) && index < range->size) {
      // Leading zeros do not make another register.
      AllocaInst *&slot = scope.registers[(stem + Twine(index)).str()];
      return slot ? slot : slot = allocate(storageType(range->stem, function.getContext()));
    }
  }
  return nullptr;
}

Expected<Value *> Translator::declare(const Variable &variable) {
  if (variable.space == "reg")
    return scopes.back().registers[variable.name] =
               allocate(storageType(variable, function.getContext()));
  Value *storage = nullptr;
  if (variable.space == "local" || variable.space == "param") {
    storage = allocate(storageType(variable, function.getContext()));
    cast<AllocaInst>(storage)->setAlignment(Align(variable.alignment));
  } else if (Error error = defineVariable(*function.getParent(), variable).moveInto(storage)) {
    return error;
  }
  declareAt(variable, storage);
  return storage;
}

void Translator::declareAt(const Variable &variable, Value *storage) {
  scopes.back().variables[variable.name] = {storage, variable.type.bits / 8};
}

template <class T> const T *Translator::find(StringMap<T> Scope::*names, StringRef name) const {
  for (const Scope &scope : reverse(scopes))
    if (auto found = (scope.*names).find(name); found != (scope.*names).end())
      return &found->second;
  return nullptr;
}

Value *Translator::findVariable(StringRef name) const {
  const Storage *own = find(&Scope::variables, name);
  return own ? own->address : function.getParent()->getNamedValue(name);
}

uint64_t Translator::strideOf(StringRef name) const {
  if (const Storage *own = find(&Scope::variables, name))
    return own->stride;
  const GlobalVariable *global = function.getParent()->getNamedGlobal(name);
  return global ? ptx::strideOf(*global) : 0;
}

FunctionType *Translator::findPrototype(StringRef name) const {
  FunctionType *const *type = find(&Scope::prototypes, name);
  return type ? *type : nullptr;
}

SmallVector<BasicBlock *> Translator::findTargets(StringRef name) const {
  SmallVector<BasicBlock *> blocks;
  if (const std::vector<size_t> *indices = find(&Scope::targets, name))
    for (size_t index : *indices)
      if (jumps[index].standIn)
        blocks.push_back(cast<BasicBlock>(jumps[index].standIn));
  return blocks;
}

// A label is visible in its whole scope, even before its definition, and that scope may end in a
// later asm statement. So a jump waits in its scope, and moves outwards when the scope closes
// without the label.
BasicBlock *Translator::jumpTo(StringRef label) {
  BasicBlock *standIn = newBlock();
  scopes.back().pendingJumps.push_back(jumps.size());
  jumps.push_back({statement, label, standIn, nullptr});
  return standIn;
}

void Translator::matchJumps(Scope &scope) {
  erase_if(scope.pendingJumps, [&](size_t index) {
    jumps[index].target = scope.labels.lookup(jumps[index].label).block;
    return jumps[index].target != nullptr;
  });
}

void Translator::closeScope() {
  matchJumps(scopes.back());
  append_range(scopes.end()[-2].pendingJumps, scopes.back().pendingJumps);
  scopes.pop_back();
}

Error Translator::Jump::error() const {
  return make_error<StatementError>(statement, "unknown label '" + label.str() + "'");
}

std::vector<Translator::Jump> Translator::connectJumps() {
  while (scopes.size() > 1)
    closeScope();
  matchJumps(scopes.front());
  for (const Jump &jump : jumps)
    if (auto *standIn = cast_or_null<BasicBlock>(jump.standIn); standIn && jump.target) {
      standIn->replaceAllUsesWith(jump.target);
      standIn->eraseFromParent();
    }
  erase_if(jumps, [](const Jump &jump) { return !jump.standIn; });
  return std::move(jumps);
}

Error Translator::fail(const Twine &problem) const {
  return make_error<StatementError>(statement, problem.str());
}

Error Translator::add(const Instruction &instruction) {
  const std::string problem = translateInstruction(*this, instruction);
  return problem.empty() ? Error::success() : fail(problem);
}

Error Translator::add(const RegisterRange &range) {
  scopes.back().ranges[range.stem.name] = &range;
  return Error::success();
}

Error Translator::add(const Signature &signature) {
  // A function that Clang declared has other types, so only a call is checked against it.
  Module &module = *function.getParent();
  return module.getFunction(signature.name) || isSystemCall(signature.name)
             ? Error::success()
             : declareFunction(module, signature);
}

Error Translator::add(const Alias &alias) { return defineAlias(*function.getParent(), alias); }

Error Translator::add(const Prototype &prototype) {
  return typeOf(prototype.signature, function.getContext())
      .moveInto(scopes.back().prototypes[prototype.signature.name]);
}

Error Translator::add(const CallTargets &targets) {
  const Function *first = function.getParent()->getFunction(targets.firstTarget);
  if (!first)
    return fail("unknown function '" + targets.firstTarget + "'");
  scopes.back().prototypes[targets.name] = first->getFunctionType();
  return Error::success();
}

Error Translator::add(const BranchTargets &targets) {
  std::vector<size_t> indices;
  for (const std::string &label : targets.labels) {
    indices.push_back(jumps.size());
    jumpTo(label);
  }
  scopes.back().targets[targets.name] = std::move(indices);
  return Error::success();
}

Error Translator::add(const Label &label) {
  // Another asm statement may have the same label, if nvcc would remove one of them as dead code.
  Place &place = scopes.back().labels[label.name];
  if (place.batch == batch)
    return fail("the label is already defined");
  BasicBlock *block = newBlock(label.name);
  place = {block, batch};
  builder.CreateBr(block);
  builder.SetInsertPoint(block);
  return Error::success();
}

Error Translator::add(OpenBrace) {
  if (scopes.size() == kMaxScopes)
    return fail("the braces are nested too deeply");
  scopes.emplace_back();
  return Error::success();
}

Error Translator::add(CloseBrace) {
  if (scopes.size() == 1)
    return fail("no brace is open");
  closeScope();
  return Error::success();
}

Error Translator::translate(ArrayRef<Statement> statements) {
  ++batch;
  const size_t depth = scopes.size();
  for (const Statement &next : statements) {
    statement = next.text;
    if (Error error = std::visit([&](const auto &node) { return add(node); }, next.node)) {
      while (scopes.size() > depth)
        closeScope();
      return error;
    }
  }
  for (Scope &scope : scopes)
    matchJumps(scope);
  return Error::success();
}

} // namespace cucc::ptx
