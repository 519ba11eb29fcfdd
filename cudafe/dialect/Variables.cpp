// Declarations that nvcc accepts and Clang does not: forms of __shared__, annotated deduction
// guides, const floats in constant expressions and initialised variable-length arrays.
#include "cudafe/dialect/Dialect.h"
#include "cudafe/dialect/Wrap.h"

#include <clang/Sema/SemaCUDA.h>
#include <llvm/Support/SaveAndRestore.h>

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

void ignoreAttributes(const ParsedAttributesView &attributes, ParsedAttr::Kind kind) {
  for (const ParsedAttr &attribute : attributes)
    if (attribute.getKind() == kind)
      attribute.setInvalid();
}

/// Returns `(memset(array, 0, sizeof array), array[0] = first, ..., 0)`.
ExprResult buildArrayAssignments(Sema &sema, Scope *scope, VarDecl &array, InitListExpr &values) {
  SourceLocation at = values.getBeginLoc();
  auto name = [&] { return sema.BuildDeclRefExpr(&array, array.getType(), VK_LValue, at); };
  auto integer = [&](size_t value) { return sema.ActOnIntegerConstant(at, value).get(); };
  ExprResult size = sema.CreateUnaryExprOrTypeTraitExpr(name(), at, UETT_SizeOf);
  Expr *arguments[] = {name(), integer(0), size.get()};
  ExprResult result = sema.BuildBuiltinCallExpr(at, Builtin::BI__builtin_memset, arguments);
  auto then = [&](ExprResult next) {
    result = result.isUsable() && next.isUsable()
                 ? sema.BuildBinOp(scope, at, BO_Comma, result.get(), next.get())
                 : ExprError();
  };
  for (auto [index, value] : llvm::enumerate(values.inits())) {
    Expr *subscript = integer(index);
    ExprResult element = sema.ActOnArraySubscriptExpr(scope, name(), at, subscript, at);
    then(sema.BuildBinOp(scope, at, BO_Assign, element.get(), value));
  }
  then(integer(0));
  return result;
}

/// nvcc's implicit headers lack <stdint.h>, so programs may have their own `uint64_t`. One that has
/// the library's size and sign becomes the library's.
void agreeWithLibrary(Sema &sema, TypedefNameDecl &alias) {
  ASTContext &context = sema.Context;
  QualType type = alias.getUnderlyingType();
  if (!type->isIntegralType(context) ||
      !alias.getDeclContext()->getRedeclContext()->isTranslationUnit())
    return;
  const auto *library =
      context.getTranslationUnitDecl()->lookup(alias.getDeclName()).find_first<TypedefNameDecl>();
  if (!library || !sema.getSourceManager().isInSystemHeader(library->getLocation()))
    return;
  QualType theirs = library->getUnderlyingType();
  if (theirs->isIntegralType(context) && context.getTypeSize(theirs) == context.getTypeSize(type) &&
      theirs->isSignedIntegerType() == type->isSignedIntegerType())
    alias.setModedTypeSourceInfo(alias.getTypeSourceInfo(), theirs);
}

bool isZero(const Expr *value, const ASTContext &context) {
  if (const auto *list = dyn_cast<InitListExpr>(value))
    return llvm::all_of(list->inits(), [&](const Expr *part) { return isZero(part, context); });
  return value->isNullPointerConstant(const_cast<ASTContext &>(context),
                                      Expr::NPC_ValueDependentIsNotNull);
}

} // namespace

bool isManaged(const Decl &variable) {
  return llvm::any_of(variable.specific_attrs<AnnotateAttr>(), [](const AnnotateAttr *note) {
    return note->getAnnotation() == codegen::kManagedAnnotation;
  });
}

CUCC_WRAP(void, processDeclAttributes, Sema &sema, Scope *scope, Decl *declaration,
          const Declarator &declarator) {
  const ParsedAttributesView &attributes = declarator.getDeclSpec().getAttributes();
  if (isa<CXXDeductionGuideDecl>(declaration)) {
    // A deduction guide is never executed, so its execution space means nothing.
    for (const auto *written : {&attributes, &declarator.getDeclarationAttributes()}) {
      ignoreAttributes(*written, ParsedAttr::AT_CUDAHost);
      ignoreAttributes(*written, ParsedAttr::AT_CUDADevice);
    }
  }
  if (auto *alias = dyn_cast<TypedefNameDecl>(declaration);
      alias && !sema.getSourceManager().isInSystemHeader(alias->getLocation()))
    agreeWithLibrary(sema, *alias);
  // A memory space on a parameter means nothing.
  if (isa<ParmVarDecl>(declaration))
    for (auto space :
         {ParsedAttr::AT_CUDAConstant, ParsedAttr::AT_CUDADevice, ParsedAttr::AT_CUDAShared})
      ignoreAttributes(attributes, space);
  // The host binds a texture reference, and the device reads it.
  if (auto *variable = dyn_cast<VarDecl>(declaration);
      variable && variable->isFileVarDecl() && isTextureReference(variable->getType())) {
    variable->addAttr(CUDADeviceAttr::Create(sema.Context, variable->getLocation()));
    variable->addAttr(
        AnnotateAttr::CreateImplicit(sema.Context, codegen::kManagedAnnotation, nullptr, 0));
  }
  if (!isa<VarDecl>(declaration) || !declarator.hasAttributes() ||
      !(attributes.hasAttribute(ParsedAttr::AT_CUDAShared) ||
        declarator.getDeclarationAttributes().hasAttribute(ParsedAttr::AT_CUDAShared)))
    return original::processDeclAttributes(sema, scope, declaration, declarator);

  // __device__ adds nothing to __shared__, and may stand beside it on a local variable.
  ignoreAttributes(attributes, ParsedAttr::AT_CUDADevice);
  ignoreAttributes(declarator.getDeclarationAttributes(), ParsedAttr::AT_CUDADevice);
  // An extern __shared__ variable may have any type, as Clang allows in relocatable code.
  auto &language = const_cast<LangOptions &>(sema.getLangOpts());
  bool relocatable = language.GPURelocatableDeviceCode;
  language.GPURelocatableDeviceCode = true;
  original::processDeclAttributes(sema, scope, declaration, declarator);
  language.GPURelocatableDeviceCode = relocatable;
}

/// A __shared__ variable's default constructor and destructor are not run, whatever they do.
CUCC_WRAP(void, checkAllowedInitializer, SemaCUDA &cuda, VarDecl *variable) {
  if (!variable->hasAttr<CUDASharedAttr>() ||
      !isa_and_present<CXXConstructExpr>(variable->getInit()))
    return original::checkAllowedInitializer(cuda, variable);
  if (!variable->getDeclContext()->isDependentContext())
    variable->addAttr(NoDestroyAttr::CreateImplicit(cuda.getASTContext()));
}

/// A const floating-point variable with a constant initialiser is usable in constant expressions.
CUCC_WRAP(void, maybeAddConstantAttr, SemaCUDA &cuda, VarDecl *variable) {
  QualType type = variable->getType();
  const Expr *value = variable->getInit();

  if (type.isConstQualified() && !type.isVolatileQualified() && type->isRealFloatingType() &&
      value && !value->isInstantiationDependent() && !variable->hasAttrs() &&
      !variable->isStaticDataMember() && !isa<ParmVarDecl>(variable) &&
      value->isCXX11ConstantExpr(cuda.getASTContext()))
    variable->setConstexpr(true);
  // In relocatable code Clang renames an internal variable once host code uses it, even if device
  // code already has. So it is taken as used from the start.
  if (cuda.getLangOpts().GPURelocatableDeviceCode && variable->isFileVarDecl() &&
      !variable->isTemplated() && !variable->isExternallyVisible() &&
      (hasWritten<CUDADeviceAttr>(*variable) || hasWritten<CUDAConstantAttr>(*variable)) &&
      !cuda.SemaRef.getSourceManager().isInSystemHeader(variable->getLocation()))
    cuda.getASTContext().CUDADeviceVarODRUsedByHost.insert(variable);
  // Clang would take a const __device__ variable for one that each side has a copy of.
  if (!hasWritten<CUDADeviceAttr>(*variable))
    original::maybeAddConstantAttr(cuda, variable);
}

/// A variable-length array of a trivial type may have a braced initialiser, as with g++. It is
/// declared without, and the initialiser of a hidden variable after it fills it.
CUCC_WRAP(void, addInitializerToDecl, Sema &sema, Decl *declaration, Expr *value, bool direct) {
  auto *array = dyn_cast_if_present<VarDecl>(declaration);
  auto *values = dyn_cast_if_present<InitListExpr>(value);
  if (!array || !values || !array->getType()->isVariableArrayType() ||
      sema.inTemplateInstantiation() ||
      !(array->getType()->isDependentType() ||
        sema.Context.getBaseElementType(array->getType()).isTrivialType(sema.Context)))
    return original::addInitializerToDecl(sema, declaration, value, direct);
  if (isZero(values, sema.Context))
    values->resizeInits(sema.Context, 0);
  Session::current().arrayInitialisers[array] = values;
  sema.ActOnUninitializedDecl(array);
}

CUCC_WRAP(Sema::DeclGroupPtrTy, finalizeDeclaratorGroup, Sema &sema, Scope *scope,
          const DeclSpec &specifiers, ArrayRef<Decl *> group) {
  ASTContext &context = sema.Context;
  auto &initialisers = Session::current().arrayInitialisers;
  SmallVector<Decl *> extended;
  for (Decl *declaration : group) {
    extended.push_back(declaration);
    InitListExpr *values = initialisers.lookup(declaration);
    if (!values)
      continue;
    SourceLocation at = values->getBeginLoc();
    auto *hidden = VarDecl::Create(context, sema.CurContext, at, at,
                                   &context.Idents.get("__cucc_initialised"), context.IntTy,
                                   context.getTrivialTypeSourceInfo(context.IntTy, at), SC_None);
    hidden->setImplicit();
    hidden->addAttr(UnusedAttr::CreateImplicit(context));
    ExprResult fill = buildArrayAssignments(sema, scope, *cast<VarDecl>(declaration), *values);
    if (fill.isUsable())
      original::addInitializerToDecl(sema, hidden, fill.get(), /*direct=*/false);
    extended.push_back(hidden);
  }
  return original::finalizeDeclaratorGroup(sema, scope, specifiers, extended);
}

} // namespace cucc::cudafe::dialect
