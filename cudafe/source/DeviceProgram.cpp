#include "cudafe/source/DeviceProgram.h"

#include "codegen/ir/Primitives.h"

#include <llvm/ADT/StringSwitch.h>

using namespace clang;

namespace cucc::cudafe::source {
namespace {

const FunctionDecl *destructorOf(QualType type) {
  const CXXRecordDecl *record = type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  return record && record->hasDefinition() ? record->getDestructor() : nullptr;
}

/// The functions that `statement` calls or takes the address of.
SmallVector<const FunctionDecl *, 2> namedFunctions(const Stmt &statement) {
  SmallVector<const FunctionDecl *, 2> named;
  if (const auto *name = dyn_cast<DeclRefExpr>(&statement)) {
    named = {dyn_cast<FunctionDecl>(name->getDecl())};
  } else if (const auto *member = dyn_cast<MemberExpr>(&statement)) {
    named = {dyn_cast<FunctionDecl>(member->getMemberDecl())};
  } else if (const auto *construction = dyn_cast<CXXConstructExpr>(&statement)) {
    named = {construction->getConstructor(), destructorOf(construction->getType())};
  } else if (const auto *inherited = dyn_cast<CXXInheritedCtorInitExpr>(&statement)) {
    named = {inherited->getConstructor()};
  } else if (isa<InitListExpr>(statement)) {
    named = {destructorOf(cast<Expr>(statement).getType())};
  } else if (const auto *deletion = dyn_cast<CXXDeleteExpr>(&statement)) {
    named = {destructorOf(deletion->getDestroyedType())};
  } else if (const auto *lambda = dyn_cast<LambdaExpr>(&statement)) {
    // The lambda may be called through a pointer, where nothing names it.
    if (const FunctionTemplateDecl *generic = lambda->getDependentCallOperator())
      llvm::append_range(named, generic->specializations());
    else
      named = {lambda->getCallOperator()};
  }
  llvm::erase_if(named, [](const FunctionDecl *function) {
    return !function || function->hasAttr<CUDAGlobalAttr>();
  });
  return named;
}

Effects effectsOfPrimitive(codegen::Primitive primitive) {
  using enum codegen::Property;
  if (hasProperty(primitive, SpansBlocks | Spins))
    return kSuspends | kWaits;
  if (hasProperty(primitive, SeesActiveLanes))
    return kSuspends | kNeedsLockStep;
  if (hasProperty(primitive, ReadsClock))
    return kPolls;
  return hasProperty(primitive, Suspends) ? kSuspends : 0;
}

/// The effects of a function whose body this unit does not have.
Effects effectsOfDeclaration(const FunctionDecl &function) {
  StringRef name = function.getIdentifier() ? function.getName() : "";
  if (name.starts_with(codegen::kRuntimePrefix))
    return effectsOfPrimitive(codegen::primitiveNamed(name));
  if (function.getBuiltinID())
    return llvm::StringSwitch<Effects>(name)
        .Case("__syncthreads", kSuspends)
        .Cases({"printf", "__builtin_printf"}, kSuspends | kNeedsLockStep)
        .EndsWith("_fence", kFences)
        .StartsWith("__sync_", kPolls)
        .Default(0);

  bool isInAnotherUnit = function.isUserProvided() && !isInSystemHeader(function);
  return isInAnotherUnit ? kUnknownEffects : 0;
}

/// Whether other units, or a virtual call, may run `function` though nothing here names it.
bool isRoot(const FunctionDecl &function) {
  const auto *method = dyn_cast<CXXMethodDecl>(&function);
  return function.hasAttr<CUDAGlobalAttr>() ||
         (function.hasAttr<CUDADeviceAttr>() &&
          ((method && method->isVirtual()) || function.hasAttr<UsedAttr>() ||
           !isDiscardableGVALinkage(function.getASTContext().GetGVALinkageForFunction(&function))));
}

} // namespace

const Expr *sharedVolatileOperand(const Stmt &statement) {
  const Expr *operand = nullptr;
  if (const auto *cast = dyn_cast<ImplicitCastExpr>(&statement))
    operand = cast->getCastKind() == CK_LValueToRValue ? cast->getSubExpr() : nullptr;
  else if (const auto *binary = dyn_cast<BinaryOperator>(&statement))
    operand = binary->isAssignmentOp() ? binary->getLHS() : nullptr;
  else if (const auto *unary = dyn_cast<UnaryOperator>(&statement))
    operand = unary->isIncrementDecrementOp() ? unary->getSubExpr() : nullptr;
  if (!operand || !operand->getType().isVolatileQualified() ||
      !operand->getType()->isScalarType() || operand->refersToBitField())
    return nullptr;
  // Reading the result of an assignment is not another access.
  if (const auto *inner = dyn_cast<BinaryOperator>(operand->IgnoreParens());
      inner && inner->isAssignmentOp())
    return nullptr;
  const VarDecl *variable = namedVariable(*operand->IgnoreParens());
  bool isPrivate =
      variable && variable->hasLocalStorage() && !variable->getType()->isReferenceType();
  return isPrivate ? nullptr : operand;
}

DeviceProgram::DeviceProgram(const Editor &editor, const UserCode &code) : editor(editor) {
  llvm::DenseSet<const FunctionDecl *> seen;
  for (const auto *function : only<FunctionDecl>(code.declarations))
    if (function->doesThisDeclarationHaveABody() && !function->isDependentContext() &&
        seen.insert(function).second) {
      ++instances[function->getBody()->getBeginLoc()];
      if (isRoot(*function))
        add(function, function->getLocation());
    }
  // The initial value of a device variable may point to a function.
  for (const auto *variable : only<VarDecl>(code.declarations))
    if (variable->isFileVarDecl() && !variable->isTemplated() &&
        (variable->hasAttr<CUDADeviceAttr>() || variable->hasAttr<CUDAConstantAttr>()))
      forEachEvaluated(variable->getInit(), [&](const Stmt &part) {
        for (const FunctionDecl *function : namedFunctions(part))
          add(function->getDefinition(), function->getLocation());
      });
  for (auto &[function, info] : functions)
    for (const Stmt *statement : info.statements)
      addEffects(function, ownEffects(*statement));
}

void DeviceProgram::add(const FunctionDecl *function, SourceLocation errorLocation) {
  if (!function || !function->hasBody() || !entered.insert(function).second)
    return;
  Function info;
  info.isUserCode = !function->isImplicit() && editor.pieceAt(function->getBody()->getBeginLoc());
  info.errorLocation = info.isUserCode ? function->getLocation() : errorLocation;
  forEachEvaluated(*function,
                   [&](const Stmt &statement) { info.statements.push_back(&statement); });

  for (const Stmt *statement : info.statements)
    for (const FunctionDecl *named : namedFunctions(*statement))
      if (const FunctionDecl *callee = named->getDefinition();
          callee && callee->hasBody() && executionSpace(*callee) != CUDAFunctionTarget::Host &&
          info.callees.insert(callee)) {
        callers[callee].push_back(function);
        add(callee, info.isUserCode ? statement->getBeginLoc() : errorLocation);
      }
  functions.insert({function, std::move(info)});
}

Effects DeviceProgram::ownEffects(const Stmt &statement) const {
  if (sharedVolatileOperand(statement))
    return kSuspends | kNeedsLockStep | (isa<ImplicitCastExpr>(statement) ? kPolls : 0);
  if (const auto *atomic = dyn_cast<AtomicExpr>(&statement))
    return atomic->getType()->isVoidType() && atomic->getOp() != AtomicExpr::AO__atomic_load
               ? 0
               : kPolls;
  if (isa<AsmStmt>(statement))
    return kUnknownEffects;
  const auto *call = dyn_cast<CallExpr>(&statement);
  const auto *construction = dyn_cast<CXXConstructExpr>(&statement);
  if ((!call && !construction) || isa<CUDAKernelCallExpr>(statement))
    return 0;
  const FunctionDecl *callee = call ? call->getDirectCallee() : construction->getConstructor();
  if (const auto *method = dyn_cast_if_present<CXXMethodDecl>(callee);
      !callee || (method && method->isVirtual()))
    return kUnknownEffects;
  const auto *known = functions.find(callee->getDefinition());
  return known == functions.end() ? effectsOfDeclaration(*callee) : known->second.effects;
}

Effects DeviceProgram::effectsWithin(const Stmt *root) const {
  Effects effects = 0;
  forEachEvaluated(root, [&](const Stmt &statement) { effects |= ownEffects(statement); });
  return effects;
}

void DeviceProgram::addEffects(const FunctionDecl *function, Effects effects) {
  Effects &known = functions.find(function)->second.effects;
  if ((known & effects) == effects)
    return;
  known |= effects;
  for (const FunctionDecl *caller : callers.lookup(function))
    addEffects(caller, effects);
}

llvm::SetVector<const FunctionDecl *> DeviceProgram::reachedFrom(const FunctionDecl *root) const {
  llvm::SetVector<const FunctionDecl *> reached;
  reached.insert(root);
  for (size_t i = 0; i < reached.size(); ++i)
    reached.insert_range(functions.find(reached[i])->second.callees);
  return reached;
}

unsigned DeviceProgram::instancesOf(const FunctionDecl &function) const {
  return instances.lookup(function.getBody()->getBeginLoc());
}

} // namespace cucc::cudafe::source
