// Declarations that nvcc accepts and Clang does not: forms of __shared__, annotated deduction
// guides and parameters, repeated typedefs, and const floats in constant expressions.
#include "cudafe/dialect/Dialect.h"
#include "cudafe/dialect/Wrap.h"

#include <clang/Sema/SemaCUDA.h>

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

void ignoreAttributes(const ParsedAttributesView &attributes, ParsedAttr::Kind kind) {
  for (const ParsedAttr &attribute : attributes)
    if (attribute.getKind() == kind)
      attribute.setInvalid();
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

} // namespace cucc::cudafe::dialect
