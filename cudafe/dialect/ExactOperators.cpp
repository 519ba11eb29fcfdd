// Speeds up the binary operators of a class that converts to many types, as __half does. Clang
// would rank all the conversion functions for each operand of about 170 built-in operators, and
// then choose the class's own operator. So the conversion functions are hidden while an operator
// that takes the operands as they are is among the candidates: none that converts can beat it.
#include "cudafe/dialect/Hook.h"

#include <clang/Sema/Lookup.h>
#include <clang/Sema/Overload.h>
#include <llvm/Support/SaveAndRestore.h>

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

/// With fewer conversion functions, looking for an exact operator costs as much as it saves.
constexpr ptrdiff_t kManyConversions = 3;

/// Returns the class of `operand`, if it has many conversion functions and copying needs none.
CXXRecordDecl *convertibleClassOf(const Expr &operand) {
  CXXRecordDecl *record = operand.getType()->getAsCXXRecordDecl();
  return record && record->isCompleteDefinition() && isCopiedImplicitly(*record, operand) &&
                 std::distance(record->conversion_begin(), record->conversion_end()) >=
                     kManyConversions
             ? record->getCanonicalDecl()
             : nullptr;
}

/// Whether `operand` binds to a parameter of the type `parameter` without any conversion.
bool bindsExactly(const ASTContext &context, QualType parameter, const Expr &operand) {
  const QualType type = operand.getType(), target = parameter.getNonReferenceType();
  if (!context.hasSameUnqualifiedType(type, target) || type.isVolatileQualified() ||
      target.isVolatileQualified() || parameter->isRValueReferenceType())
    return false;
  return !parameter->isReferenceType() || target.isConstQualified() ||
         (operand.isLValue() && !type.isConstQualified());
}

bool isExactOperator(Sema &sema, const NamedDecl &found, const Expr &left, const Expr &right) {
  const auto *function = dyn_cast<FunctionDecl>(found.getUnderlyingDecl());
  if (!function || function->getTrailingRequiresClause() || function->hasAttr<EnableIfAttr>())
    return false;
  const auto *method = dyn_cast<CXXMethodDecl>(function);
  const bool hasThis = method && method->isImplicitObjectMemberFunction();
  return function->getNumParams() == (hasThis ? 1 : 2) &&
         bindsExactly(sema.Context,
                      hasThis ? method->getFunctionObjectParameterReferenceType()
                              : function->getParamDecl(0)->getType(),
                      left) &&
         bindsExactly(sema.Context, function->parameters().back()->getType(), right);
}

bool hasExactOperator(Sema &sema, DeclarationName name, const UnresolvedSetImpl &functions,
                      bool searchesArguments, Expr *left, Expr *right) {
  const auto isExact = [&](const NamedDecl *found) {
    return found->getDeclName() == name && isExactOperator(sema, *found, *left, *right);
  };
  const CXXRecordDecl *record = left->getType()->getAsCXXRecordDecl();
  if (llvm::any_of(functions, isExact) || (record && llvm::any_of(record->lookup(name), isExact)))
    return true;
  ADLResult associated;
  if (searchesArguments)
    sema.ArgumentDependentLookup(name, left->getExprLoc(), {left, right}, associated);
  return llvm::any_of(associated, isExact);
}

} // namespace

ExprResult skipNeedlessConversions(Sema &sema, OverloadedOperatorKind kind,
                                   const UnresolvedSetImpl &functions, bool searchesArguments,
                                   Expr *left, Expr *right,
                                   llvm::function_ref<ExprResult()> build) {
  Session::HiddenConversions hidden = {sema.CodeSynthesisContexts.size(),
                                       {convertibleClassOf(*left), convertibleClassOf(*right)}};
  if (!(hidden.classes[0] || hidden.classes[1]) || kind == OO_None ||
      Expr::hasAnyTypeDependentArguments({left, right}) ||
      !hasExactOperator(sema, sema.Context.DeclarationNames.getCXXOperatorName(kind), functions,
                        searchesArguments, left, right))
    return build();
  llvm::SaveAndRestore guard(Session::current().hiddenConversions, hidden);
  return build();
}

using Conversions = llvm::iterator_range<CXXRecordDecl::conversion_iterator>;

CUCC_HOOK(Conversions, getVisibleConversionFunctions, const CXXRecordDecl &record) {
  const Session &session = Session::current();
  // A deeper question comes from a template that the operator has instantiated.
  if (llvm::is_contained(session.hiddenConversions.classes, record.getCanonicalDecl()) &&
      session.hiddenConversions.depth == session.sema->CodeSynthesisContexts.size())
    return {record.conversion_end(), record.conversion_end()};
  return original::getVisibleConversionFunctions(record);
}

} // namespace cucc::cudafe::dialect
