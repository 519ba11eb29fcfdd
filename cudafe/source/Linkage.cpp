// In the source output kernels and device functions are ordinary functions, which the linker would
// merge with those of other files and libraries. ir/Linkage.cpp says what nvcc keeps apart.
#include "cudafe/source/Rewrites.h"

using namespace clang;

namespace cucc::cudafe::source {
namespace {

/// Whether `static` may be added to the first declaration of `entity`.
template <class FunctionOrVariable> bool canBeStatic(const FunctionOrVariable &entity) {
  const FunctionOrVariable &first = *entity.getFirstDecl();
  const auto *language = dyn_cast<LinkageSpecDecl>(first.getLexicalDeclContext());
  return first.getStorageClass() == SC_None && first.getIdentifier() &&
         first.getLexicalDeclContext()->getRedeclContext()->isFileContext() &&
         (!language || language->hasBraces()) && !first.template hasAttr<WeakAttr>() &&
         !first.template hasAttr<VisibilityAttr>();
}

/// Whether other files may provide or use an instance of `pattern`. It cannot be static then.
bool sharesInstance(const FunctionDecl &pattern) {
  return llvm::any_of(
      pattern.getDescribedFunctionTemplate()->specializations(), [](const FunctionDecl *instance) {
        return isExplicitInstance(*instance) ||
               instance->getTemplateSpecializationKind() == TSK_ExplicitInstantiationDeclaration;
      });
}

bool isFreeAndExternal(const NamedDecl &entity) {
  return entity.getDeclContext()->getRedeclContext()->isFileContext() &&
         entity.isExternallyVisible();
}

/// Inserts `specifier` just before the type, so that it follows any [[attributes]].
void specify(Editor &editor, const DeclaratorDecl &declaration, const Twine &specifier) {
  editor.wrap(declaration.getTypeSpecStartLoc(), Nesting::Statement, specifier + " ");
}

} // namespace

void restrictLinkage(Editor &editor, const UserCode &code) {
  const Job &job = editor.job;
  for (const auto *function : only<FunctionDecl>(code.declarations)) {
    if (!function->doesThisDeclarationHaveABody() || !isFreeAndExternal(*function) ||
        function->getPrimaryTemplate() || !isDeviceOnly(*function))
      continue;
    const bool isKernel = function->hasAttr<CUDAGlobalAttr>();
    const bool isPrivateToFile =
        isKernel ? isStaticTemplateKernel(*function, job) && !sharesInstance(*function)
                 : !job.device.relocatable;
    if (isPrivateToFile && canBeStatic(*function))
      specify(editor, *function->getFirstDecl(), "CUCC_STATIC");
    else if (isKernel ? isHiddenEntity(*function, job) : !function->hasAttr<VisibilityAttr>())
      specify(editor, *function, "CUCC_HIDDEN");
  }
  for (const auto *variable : only<VarDecl>(code.declarations)) {
    if (!variable->isThisDeclarationADefinition() || !isFreeAndExternal(*variable) ||
        isa<VarTemplateSpecializationDecl>(variable) || !isDeviceVariable(*variable))
      continue;
    if (!job.device.relocatable && canBeStatic(*variable))
      specify(editor, *variable->getFirstDecl(), "static");
    else if (isHiddenEntity(*variable, job))
      specify(editor, *variable, "CUCC_HIDDEN");
  }
}

} // namespace cucc::cudafe::source
