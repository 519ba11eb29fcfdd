// A device variable is an ordinary global, which host code knows by its own address.
#include "cudafe/dialect/Dialect.h"
#include "cudafe/source/Rewrites.h"
#include "cudafe/source/UserCodeVisitor.h"

using namespace clang;

namespace cucc::cudafe::source {
namespace {

class VariableRegistrar : public UserCodeVisitor {
public:
  using UserCodeVisitor::UserCodeVisitor;

  bool VisitVarDecl(VarDecl *variable) override {
    bool isConstant = dialect::hasWritten<CUDAConstantAttr>(*variable);
    if (!variable->isFileVarDecl() || variable->isTemplated() ||
        !variable->isThisDeclarationADefinition() ||
        !(isConstant || dialect::hasWritten<CUDADeviceAttr>(*variable)) ||
        !seen.insert(variable).second)
      return true;
    PrintingPolicy policy = editor.ast.getPrintingPolicy();
    policy.SuppressUnwrittenScope = true;
    std::string registration;
    llvm::raw_string_ostream stream(registration);
    stream << "CUCC_VARIABLE(" << seen.size() << ", "
           << (dialect::isManaged(*variable) ? "kManagedVariable"
               : isConstant                  ? "kConstantVariable"
                                             : "kDeviceVariable")
           << ", ::";
    variable->getNameForDiagnostic(stream, policy, /*Qualified=*/true);
    editor.text.registrations.push_back(registration + ");");

    // Without relocatable code, other units may have device variables of the same name.
    std::optional<unsigned> first = editor.pieceAt(variable->getBeginLoc());
    if (first && !editor.ast.getLangOpts().GPURelocatableDeviceCode &&
        variable->getStorageClass() == SC_None && variable->isExternallyVisible() &&
        variable->isFirstDecl() && variable->getDeclContext()->isFileContext() &&
        !isa<VarTemplateSpecializationDecl>(variable))
      editor.wrap(Span{*first, *first}, Editor::Layer::Statement, "static ", "");
    return true;
  }

private:
  llvm::DenseSet<const VarDecl *> seen;
};

} // namespace

void registerVariables(Editor &editor) { VariableRegistrar(editor).run(); }

} // namespace cucc::cudafe::source
