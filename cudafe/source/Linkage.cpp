// In the source output kernels and device functions are ordinary functions, which the linker would
// merge with those of other files and libraries. cudafe/Linkage.cpp says what nvcc keeps apart.
#include "cudafe/Linkage.h"
#include "cudafe/dialect/Dialect.h"
#include "cudafe/source/Rewrites.h"
#include "cudafe/source/UserCodeVisitor.h"

using namespace clang;

namespace cucc::cudafe::source {
namespace {

/// Whether `static` may be added to the first declaration of `entity`.
template <class Declaration> bool canBeStatic(const Declaration &entity) {
  const Declaration &first = *entity.getFirstDecl();
  const auto *language = dyn_cast<LinkageSpecDecl>(first.getLexicalDeclContext());
  return first.getStorageClass() == SC_None && first.getIdentifier() &&
         first.getLexicalDeclContext()->getRedeclContext()->isFileContext() &&
         (!language || language->hasBraces()) && !first.template hasAttr<WeakAttr>() &&
         !first.template hasAttr<VisibilityAttr>();
}

/// C++ cannot keep a template to its file and yet offer an instance to another file, or take one.
bool sharesInstance(const FunctionDecl &pattern) {
  return llvm::any_of(
      pattern.getDescribedFunctionTemplate()->specializations(), [](const FunctionDecl *instance) {
        return isExplicitInstance(*instance) ||
               instance->getTemplateSpecializationKind() == TSK_ExplicitInstantiationDeclaration;
      });
}

class LinkageRestrictor : public UserCodeVisitor {
public:
  LinkageRestrictor(Editor &editor, const Job &job) : UserCodeVisitor(editor), job(job) {}

  bool VisitFunctionDecl(FunctionDecl *function) override {
    if (!function->doesThisDeclarationHaveABody() || !isFreeAndExternal(*function) ||
        function->getPrimaryTemplate() || !dialect::isDeviceOnly(*function))
      return true;
    const bool isKernel = function->hasAttr<CUDAGlobalAttr>();
    const bool isFilesOwn =
        isKernel ? isStaticTemplateKernel(*function, job) && !sharesInstance(*function)
                 : !job.device.relocatable;
    if (isFilesOwn && canBeStatic(*function))
      specify(*function->getFirstDecl(), "CUCC_STATIC");
    else if (isKernel ? isHiddenEntity(*function, job) : !function->hasAttr<VisibilityAttr>())
      specify(*function, "CUCC_HIDDEN");
    return true;
  }

  bool VisitVarDecl(VarDecl *variable) override {
    if (!variable->isThisDeclarationADefinition() || !isFreeAndExternal(*variable) ||
        isa<VarTemplateSpecializationDecl>(variable) ||
        !(dialect::hasWritten<CUDADeviceAttr>(*variable) ||
          dialect::hasWritten<CUDAConstantAttr>(*variable)))
      return true;
    if (!job.device.relocatable && canBeStatic(*variable))
      specify(*variable->getFirstDecl(), "static");
    else if (isHiddenEntity(*variable, job))
      specify(*variable, "CUCC_HIDDEN");
    return true;
  }

private:
  static bool isFreeAndExternal(const NamedDecl &entity) {
    return entity.getDeclContext()->getRedeclContext()->isFileContext() &&
           entity.isExternallyVisible();
  }

  /// Adds a specifier before the type, where it follows any attributes in square brackets.
  void specify(const DeclaratorDecl &declaration, const Twine &specifier) {
    editor.wrap(declaration.getTypeSpecStartLoc(), Editor::Layer::Statement, specifier + " ", "");
  }

  const Job &job;
};

} // namespace

void restrictLinkage(Editor &editor, const Job &job) { LinkageRestrictor(editor, job).run(); }

} // namespace cucc::cudafe::source
