// Uses of types that ISO C++ forbids, and that nvcc and g++ accept.
#include "cudafe/dialect/Hook.h"

#include <clang/Basic/DiagnosticSema.h>
#include <clang/Sema/Initialization.h>

using namespace clang;

namespace cucc::cudafe::dialect {

TypeSourceInfo *withAutoParameters(Sema &sema, const Declarator &declarator,
                                   llvm::function_ref<TypeSourceInfo *()> build) {
  LangOptions &language = mutableLanguage(sema.Context);
  if (language.CPlusPlus20 || declarator.getContext() != DeclaratorContext::Prototype ||
      declarator.getDeclSpec().getTypeSpecType() != DeclSpec::TST_auto)
    return build();
  language.CPlusPlus20 = true;
  TypeSourceInfo *type = build();
  language.CPlusPlus20 = false;
  return type;
}

/// In `T __restrict__` the qualifier is dropped if T turns out not to be a pointer to an object.
CUCC_HOOK(QualType, buildQualifiedType, Sema &sema, QualType type, SourceLocation location,
          Qualifiers qualifiers, const DeclSpec *specifiers) {
  if (qualifiers.hasRestrict() && !type.isNull() && !type->isDependentType() &&
      sema.inTemplateInstantiation())
    if (QualType pointee = sema.Context.getBaseElementType(type)->getPointeeType();
        pointee.isNull() || pointee->isFunctionType())
      qualifiers.removeRestrict();
  return original::buildQualifiedType(sema, type, location, qualifiers, specifiers);
}

/// In an instance too the size and alignment of `void` and of a function are 1, unless the template
/// is testing whether the type has a size.
CUCC_HOOK(ExprResult, createUnaryExprOrTypeTraitExpr, Sema &sema, TypeSourceInfo *operand,
          SourceLocation keyword, UnaryExprOrTypeTrait trait, SourceRange range) {
  if (!operand || sema.isSFINAEContext() ||
      !(operand->getType()->isVoidType() ||
        (operand->getType()->isFunctionType() && trait == UETT_SizeOf)) ||
      !llvm::is_contained({UETT_SizeOf, UETT_AlignOf, UETT_PreferredAlignOf}, trait))
    return original::createUnaryExprOrTypeTraitExpr(sema, operand, keyword, trait, range);
  return new (sema.Context)
      UnaryExprOrTypeTraitExpr(trait, operand, sema.Context.getSizeType(), keyword, range.getEnd());
}

/// A class template may have a static constexpr member of its own type. The member is initialised
/// only when it is used, and by then the class is complete.
CUCC_HOOK(bool, requireLiteralType, Sema &sema, SourceLocation location, QualType type,
          unsigned error) {
  const CXXRecordDecl *record = type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (error == diag::err_constexpr_var_non_literal && sema.inTemplateInstantiation() && record &&
      record->isBeingDefined())
    return false;
  return original::requireLiteralType(sema, location, type, error);
}

/// A scalar variable or member may be initialised by braces within parentheses: `count({0})`.
CUCC_HOOK(void, initializationSequence, InitializationSequence *sequence, Sema &sema,
          const InitializedEntity &entity, const InitializationKind &kind, MultiExprArg arguments,
          bool isTopLevelOfList, bool treatsUnavailableAsInvalid) {
  const auto *list = arguments.size() == 1 && kind.getKind() == InitializationKind::IK_Direct
                         ? dyn_cast<InitListExpr>(arguments[0])
                         : nullptr;
  if (QualType type = entity.getType().getNonReferenceType();
      list && entity.getDecl() && type->isScalarType() && !type->isDependentType()) {
    if (list->getNumInits() == 1)
      arguments[0] = const_cast<Expr *>(list->getInit(0));
    else if (list->getNumInits() == 0)
      arguments[0] = new (sema.Context) CXXScalarValueInitExpr(
          type.getUnqualifiedType(),
          sema.Context.getTrivialTypeSourceInfo(type, list->getBeginLoc()), list->getEndLoc());
  }
  original::initializationSequence(sequence, sema, entity, kind, arguments, isTopLevelOfList,
                                   treatsUnavailableAsInvalid);
}

/// In CUDA, Clang asks for a function's linkage as soon as it has read the body. In `typedef struct
/// { int f() {...} } S;` that would fix the class's linkage before the typedef has named it.
CUCC_HOOK(GVALinkage, getGVALinkageForFunction, const ASTContext &context,
          const FunctionDecl *function) {
  const Sema *sema = Session::current().sema;
  for (const DeclContext *scope = function->getParent(); sema && scope; scope = scope->getParent())
    if (const auto *record = dyn_cast<CXXRecordDecl>(scope); record && !record->isLambda() &&
                                                             !record->hasNameForLinkage() &&
                                                             record->Encloses(sema->CurContext))
      return GVA_DiscardableODR;
  return original::getGVALinkageForFunction(context, function);
}

} // namespace cucc::cudafe::dialect
