#include "cudafe/support/CudaDecls.h"

#include "codegen/ir/PortableIr.h"

#include <clang/AST/ASTLambda.h>

using namespace clang;

namespace cucc::cudafe {
namespace {

/// Whether the source gives `entity`, or a scope around it, a visibility. Clang's own computation
/// also counts the visibility of template arguments, and nvcc's does not.
bool hasWrittenVisibility(const NamedDecl &entity) {
  for (const Decl *scope = &entity; scope; scope = cast_if_present<Decl>(scope->getDeclContext()))
    if (const auto *named = dyn_cast<NamedDecl>(scope);
        named && named->getExplicitVisibility(NamedDecl::VisibilityForValue))
      return true;
  return false;
}

} // namespace

CUDAFunctionTarget executionSpace(const FunctionDecl &function) {
  if (function.hasAttr<CUDAGlobalAttr>())
    return CUDAFunctionTarget::Global;
  if (isLambdaCallOperator(&function) && !hasWritten<CUDAHostAttr, CUDADeviceAttr>(function)) {
    const DeclContext *scope = function.getParent();
    while (scope && !isa<FunctionDecl>(scope))
      scope = scope->getParent();
    if (!scope)
      return CUDAFunctionTarget::HostDevice;
    CUDAFunctionTarget outer = executionSpace(*cast<FunctionDecl>(scope));
    return outer == CUDAFunctionTarget::Global ? CUDAFunctionTarget::Device : outer;
  }
  // The host side compiles some __device__ functions too, and so gives them an implicit attribute.
  if (hasWritten<CUDADeviceAttr>(function) && !hasWritten<CUDAHostAttr>(function))
    return CUDAFunctionTarget::Device;
  bool host = function.hasAttr<CUDAHostAttr>();
  if (function.hasAttr<CUDADeviceAttr>())
    return host ? CUDAFunctionTarget::HostDevice : CUDAFunctionTarget::Device;
  bool runsAnywhere = function.isImplicit() || !function.isUserProvided() || function.isConsteval();
  return runsAnywhere && !host ? CUDAFunctionTarget::HostDevice : CUDAFunctionTarget::Host;
}

bool isDeviceOnly(const DeclContext &context) {
  const auto *function = dyn_cast<FunctionDecl>(&context);
  return function && llvm::is_contained({CUDAFunctionTarget::Device, CUDAFunctionTarget::Global},
                                        executionSpace(*function));
}

bool isHostConstexpr(const FunctionDecl &function) {
  return function.isConstexprSpecified() && function.isUserProvided() && !function.isImplicit() &&
         !isLambdaCallOperator(&function) && function.hasAttr<CUDADeviceAttr>() &&
         !hasWritten<CUDADeviceAttr>(function);
}

bool isWithinHostConstexpr(const FunctionDecl &function) {
  const auto *outer = dyn_cast_if_present<FunctionDecl>(function.getParentFunctionOrMethod());
  return isHostConstexpr(function) || (outer && isWithinHostConstexpr(*outer));
}

bool isDeviceVariable(const Decl &variable) {
  return hasWritten<CUDADeviceAttr, CUDAConstantAttr>(variable);
}

bool isManaged(const Decl &variable) {
  return llvm::any_of(variable.specific_attrs<AnnotateAttr>(), [](const AnnotateAttr *note) {
    return note->getAnnotation() == codegen::kManagedAnnotation;
  });
}

bool isKernelOrDeviceVariable(const Decl &entity) {
  return isa<VarDecl>(entity) ? isDeviceVariable(entity) : entity.hasAttr<CUDAGlobalAttr>();
}

bool isStaticTemplateKernel(const FunctionDecl &function, const Job &job) {
  return job.staticTemplateStubs && !job.device.relocatable && function.hasAttr<CUDAGlobalAttr>() &&
         (function.getPrimaryTemplate() || function.getDescribedFunctionTemplate());
}

bool isExplicitInstance(const FunctionDecl &function) {
  return llvm::is_contained({TSK_ExplicitInstantiationDefinition, TSK_ExplicitSpecialization},
                            function.getTemplateSpecializationKind());
}

bool isHiddenEntity(const NamedDecl &entity, const Job &job) {
  return job.hidesDeviceEntities && isKernelOrDeviceVariable(entity) &&
         !hasWrittenVisibility(entity);
}

bool isInToolkitHeader(const SourceManager &sources, SourceLocation location, const Job &job) {
  StringRef file = sources.getFilename(sources.getExpansionLoc(location));
  return file.consume_front(job.prefix) && file.consume_front("/include/") &&
         !llvm::is_contained({"cccl", "cub", "cuda", "nv", "thrust"}, file.split('/').first);
}

bool isInToolkitHeader(const Decl &declaration, const Job &job) {
  return isInToolkitHeader(declaration.getASTContext().getSourceManager(),
                           declaration.getLocation(), job);
}

NamespaceDecl *findToolkitNamespace(ASTContext &ast, StringRef name) {
  auto find = [&](DeclContext *scope, StringRef member) {
    return scope ? scope->lookup(&ast.Idents.get(member)).find_first<NamespaceDecl>() : nullptr;
  };
  return find(find(ast.getTranslationUnitDecl(), "cucc"), name);
}

bool configuresHeaders(StringRef macro) {
  return macro.starts_with("_") || macro.starts_with("CU") || macro.starts_with("cuda") ||
         macro == "NDEBUG";
}

} // namespace cucc::cudafe
