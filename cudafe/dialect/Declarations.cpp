// Declarations that nvcc accepts and Clang does not: forms of __shared__, annotated deduction
// guides and parameters, repeated typedefs, and const floats in constant expressions.
#include "codegen/ir/PortableIr.h"
#include "cudafe/dialect/Hook.h"
#include "cudafe/dialect/HostDialect.h"

#include <clang/Sema/SemaCUDA.h>
#include <llvm/Support/SaveAndRestore.h>

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

auto attributesOf(const Declarator &declarator) {
  return std::array<const ParsedAttributesView *, 2>{&declarator.getDeclSpec().getAttributes(),
                                                     &declarator.getDeclarationAttributes()};
}

void ignoreAttributes(const Declarator &declarator, ArrayRef<ParsedAttr::Kind> kinds) {
  for (const ParsedAttributesView *attributes : attributesOf(declarator))
    for (const ParsedAttr &attribute : *attributes)
      if (llvm::is_contained(kinds, attribute.getKind()))
        attribute.setInvalid();
}

bool isShared(const Declarator &declarator) {
  return llvm::any_of(attributesOf(declarator), [](const ParsedAttributesView *attributes) {
    return attributes->hasAttribute(ParsedAttr::AT_CUDAShared);
  });
}

/// Puts a texture reference in managed memory, since the host binds it and the device reads it.
void makeManaged(VarDecl &variable) {
  ASTContext &context = variable.getASTContext();
  variable.addAttr(CUDADeviceAttr::Create(context, variable.getLocation()));
  variable.addAttr(AnnotateAttr::CreateImplicit(context, codegen::kManagedAnnotation, nullptr, 0));
}

/// A specialisation of a variable template is in its template's memory space.
void inheritMemorySpace(VarTemplateSpecializationDecl &variable) {
  if (isDeviceVariable(variable) || variable.hasAttr<CUDASharedAttr>())
    return;
  const VarDecl &pattern = *variable.getSpecializedTemplate()->getTemplatedDecl();
  for (const Attr *space : pattern.attrs())
    if (isa<CUDADeviceAttr, CUDAConstantAttr, CUDASharedAttr, AnnotateAttr>(space) &&
        !space->isImplicit())
      variable.addAttr(space->clone(variable.getASTContext()));
}

/// Clang would define `extern "C" __device__ int x;` once host code names it, because that
/// declaration has no storage class.
void keepDeclarationOnly(VarDecl &variable) {
  if (isDeviceVariable(variable) && isa<LinkageSpecDecl>(variable.getDeclContext()) &&
      !variable.isThisDeclarationADefinition())
    variable.setStorageClass(SC_Extern);
}

bool isDefaultConstructed(const VarDecl &variable) {
  const auto *construction = dyn_cast_if_present<CXXConstructExpr>(variable.getInit());
  return construction && construction->getConstructor()->isDefaultConstructor() &&
         construction->getParenOrBraceRange().isInvalid();
}

/// Makes a const floating-point variable with a constant initialiser constexpr, because nvcc allows
/// it in constant expressions.
void makeConstFloatConstexpr(VarDecl &variable) {
  QualType type = variable.getType();
  const Expr *value = variable.getInit();
  if (type.isConstQualified() && !type.isVolatileQualified() && type->isRealFloatingType() &&
      value && !value->isInstantiationDependent() && !variable.hasAttrs() &&
      !variable.isStaticDataMember() && !isa<ParmVarDecl>(variable) &&
      value->isCXX11ConstantExpr(variable.getASTContext()))
    variable.setConstexpr(true);
}

/// nvcc and g++ compute a class template's `static const int` only when it is used, so it may be
/// invalid in an instance that does not use it. Clang does that for inline members.
void computeOnlyIfUsed(VarDecl &variable) {
  const QualType type = variable.getType();
  if (variable.isStaticDataMember() && !variable.isOutOfLine() && !variable.isInline() &&
      variable.getDeclContext()->isDependentContext() && !variable.getDescribedVarTemplate() &&
      type.isConstQualified() && !type.isVolatileQualified() && type->isBuiltinType() &&
      type->isIntegerType() && variable.hasInit() && variable.getInit()->isValueDependent() &&
      variable.getASTContext().getLangOpts().CPlusPlus17) {
    variable.setConstexpr(true);
    variable.setImplicitlyInline();
  }
}

/// In relocatable code, Clang renames an internal variable once host code uses it, even if device
/// code already refers to the old name. Marking the variable as used by the host from the start
/// keeps its name stable.
void keepInternalNameStable(VarDecl &variable) {
  ASTContext &context = variable.getASTContext();
  if (context.getLangOpts().GPURelocatableDeviceCode && variable.isFileVarDecl() &&
      !variable.isTemplated() && !variable.isExternallyVisible() && isDeviceVariable(variable) &&
      !isInSystemHeader(variable))
    context.CUDADeviceVarODRUsedByHost.insert(&variable);
}

/// Our implicit headers include <stdint.h> and nvcc's do not, so a program's own typedef of
/// `uint64_t` could clash with the library's. If the two types have the same size and signedness,
/// `alias` is given the library's type.
void agreeWithLibrary(Sema &sema, TypedefNameDecl &alias) {
  ASTContext &context = sema.Context;
  QualType type = alias.getUnderlyingType();
  if (isInSystemHeader(alias) || !type->isIntegralType(context) || !isInGlobalNamespace(alias))
    return;
  const auto *library =
      context.getTranslationUnitDecl()->lookup(alias.getDeclName()).find_first<TypedefNameDecl>();
  if (!library || !isInSystemHeader(*library))
    return;
  QualType theirs = library->getUnderlyingType();
  if (theirs->isIntegralType(context) && context.getTypeSize(theirs) == context.getTypeSize(type) &&
      theirs->isSignedIntegerType() == type->isSignedIntegerType())
    alias.setModedTypeSourceInfo(alias.getTypeSourceInfo(), theirs);
}

/// If `declarator` declares an array of a typedef whose alignment exceeds its size, returns that
/// typedef.
const TypedefType *overAlignedElement(const ASTContext &context, const Declarator &declarator) {
  const DeclSpec &specifiers = declarator.getDeclSpec();
  const auto isArray = [](const DeclaratorChunk &chunk) {
    return chunk.Kind == DeclaratorChunk::Array;
  };
  if (specifiers.getTypeSpecType() != DeclSpec::TST_typename || !specifiers.getRepAsType() ||
      declarator.getNumTypeObjects() == 0 || !llvm::all_of(declarator.type_objects(), isArray))
    return nullptr;
  const auto *element = Sema::GetTypeFromParser(specifiers.getRepAsType())->getAs<TypedefType>();
  return element && !element->isDependentType() && element->getDecl()->getMaxAlignment() &&
                 !element->isIncompleteType() &&
                 context.getTypeSize(element) % context.getTypeAlign(element) != 0
             ? element
             : nullptr;
}

/// The array as a whole gets the alignment that withPlainElements took from its elements.
void alignLikeElement(ASTContext &context, Decl &array, const TypedefType &element) {
  for (const auto *alignment : element.getDecl()->specific_attrs<AlignedAttr>())
    array.addAttr(alignment->clone(context));
}

} // namespace

TypeSourceInfo *withPlainElements(Sema &sema, Declarator &declarator,
                                  llvm::function_ref<TypeSourceInfo *()> build) {
  const TypedefType *element = overAlignedElement(sema.Context, declarator);
  if (!element)
    return build();
  DeclSpec &specifiers = declarator.getMutableDeclSpec();
  const ParsedType written = specifiers.getRepAsType();
  const QualType plain = element->getCanonicalTypeInternal();
  specifiers.UpdateTypeRep(sema.CreateParsedType(
      plain, sema.Context.getTrivialTypeSourceInfo(plain, specifiers.getTypeSpecTypeLoc())));
  TypeSourceInfo *type = build();
  specifiers.UpdateTypeRep(written);
  return type;
}

/// Clang calls this function for each declaration, before it compares it with earlier ones.
CUCC_HOOK(void, processDeclAttributes, Sema &sema, Scope *scope, Decl *declaration,
          const Declarator &declarator) {
  auto &language = const_cast<LangOptions &>(sema.getLangOpts());
  const bool relocatable = language.GPURelocatableDeviceCode;
  auto *variable = dyn_cast<VarDecl>(declaration);
  if (isa<CXXDeductionGuideDecl, ParmVarDecl>(declaration)) {
    // A deduction guide never runs and a parameter has no memory space, so nvcc ignores these.
    ignoreAttributes(declarator, {ParsedAttr::AT_CUDAHost, ParsedAttr::AT_CUDADevice,
                                  ParsedAttr::AT_CUDAConstant, ParsedAttr::AT_CUDAShared});
  } else if (auto *alias = dyn_cast<TypedefNameDecl>(declaration)) {
    agreeWithLibrary(sema, *alias);
  } else if (variable && isShared(declarator)) {
    // __device__ adds nothing to __shared__, and may stand beside it on a local variable.
    ignoreAttributes(declarator, {ParsedAttr::AT_CUDADevice});
    // An extern __shared__ variable may have any type. Clang allows that only in relocatable code,
    // so that option is on while it checks the attribute.
    language.GPURelocatableDeviceCode = true;
  } else if (variable && variable->isFileVarDecl() && isTextureReference(variable->getType())) {
    makeManaged(*variable);
  }
  if (auto *function = dyn_cast<FunctionDecl>(declaration))
    adaptGccAttributes(sema, *function, declarator);
  original::processDeclAttributes(sema, scope, declaration, declarator);
  language.GPURelocatableDeviceCode = relocatable;
  if (const auto *function = dyn_cast<FunctionDecl>(declaration))
    applyCheckPragma(*function);
  if (auto *specialisation = dyn_cast<VarTemplateSpecializationDecl>(declaration))
    inheritMemorySpace(*specialisation);
  applyDefaultSpace(*declaration);
  applyAlignmentOfType(sema, scope, *declaration, declarator);
  if (const TypedefType *element = overAlignedElement(sema.Context, declarator);
      element && !isa<ParmVarDecl>(declaration))
    alignLikeElement(sema.Context, *declaration, *element);
  if (auto *function = dyn_cast<FunctionDecl>(declaration))
    applyTargetPragmas(*function);
  // The host side does not see every use by device code.
  if (hasWritten<CUDADeviceAttr, CUDAConstantAttr, CUDASharedAttr>(*declaration) &&
      !language.CUDAIsDevice && !declaration->hasAttr<CUDAHostAttr>())
    declaration->addAttr(UnusedAttr::CreateImplicit(sema.Context));
}

/// A __shared__ variable's constructor and destructor never run, so they may be host functions.
CUCC_HOOK(void, actOnUninitializedDecl, Sema &sema, Decl *declaration) {
  llvm::SaveAndRestore guard(Session::current().initialisesShared,
                             declaration && declaration->hasAttr<CUDASharedAttr>());
  original::actOnUninitializedDecl(sema, declaration);
  if (auto *variable = dyn_cast_if_present<VarDecl>(declaration))
    keepDeclarationOnly(*variable);
}

/// A __shared__ variable's default constructor and destructor are not run, whatever they do. A host
/// variable's initialiser may name any function.
CUCC_HOOK(void, checkAllowedInitializer, SemaCUDA &cuda, VarDecl *variable) {
  if (!variable->hasAttr<CUDASharedAttr>() && !isDeviceVariable(*variable) &&
      (variable->isConstexpr() || cuda.IdentifyTarget(variable) == SemaCUDA::CVT_Host))
    return;
  if (!variable->hasAttr<CUDASharedAttr>() || !isDefaultConstructed(*variable))
    return original::checkAllowedInitializer(cuda, variable);
  if (!variable->getDeclContext()->isDependentContext())
    variable->addAttr(NoDestroyAttr::CreateImplicit(cuda.getASTContext()));
}

/// Clang calls this function when a variable's declaration is complete.
CUCC_HOOK(void, maybeAddConstantAttr, SemaCUDA &cuda, VarDecl *variable) {
  makeConstFloatConstexpr(*variable);
  computeOnlyIfUsed(*variable);
  keepInternalNameStable(*variable);
  // Clang would treat a const __device__ variable as a constant of which each side has its own
  // copy.
  if (!hasWritten<CUDADeviceAttr>(*variable))
    original::maybeAddConstantAttr(cuda, variable);
}

} // namespace cucc::cudafe::dialect
