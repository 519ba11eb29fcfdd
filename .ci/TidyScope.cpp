// A plugin for clang-tidy that keeps its checks within our own code, as clangd does.
//
// The first check that asks for a node's parent makes Clang index the whole translation unit, which
// loads all of LLVM's precompiled headers. That takes most of the lint's time, and findings in
// system headers are discarded anyway.
#include <clang/AST/ASTContext.h>
#include <clang/Frontend/FrontendPluginRegistry.h>

using namespace clang;

namespace {

struct ScopeSetter : ASTConsumer {
  void HandleTranslationUnit(ASTContext &context) override {
    std::vector<Decl *> ours;
    // The declarations that are not loaded are the precompiled ones, all from system headers.
    for (Decl *declaration : context.getTranslationUnitDecl()->noload_decls())
      if (!context.getSourceManager().isInSystemHeader(declaration->getLocation()))
        ours.push_back(declaration);
    context.setTraversalScope(ours);
  }
};

struct TidyScope : PluginASTAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &, StringRef) override {
    return std::make_unique<ScopeSetter>();
  }
  bool ParseArgs(const CompilerInstance &, const std::vector<std::string> &) override {
    return true;
  }
  ActionType getActionType() override { return AddBeforeMainAction; }
};

FrontendPluginRegistry::Add<TidyScope> registration("tidy-scope", "Skips system headers");

} // namespace
