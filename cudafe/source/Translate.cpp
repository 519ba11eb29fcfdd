#include "cudafe/source/Translate.h"

#include "cudafe/source/Recorder.h"
#include "cudafe/source/Rewrites.h"

using namespace clang;

namespace cucc::cudafe::source {
namespace {

void rewriteDeviceCode(Editor &editor, const UserCode &code) {
  DeviceProgram program(editor, code);
  registerVariables(editor, code);
  locateVariables(editor, program);
  restrictLinkage(editor, code);
  rewriteLibraryUse(editor, program);
  guardArithmetic(editor, program);
  orderArguments(editor, program);
  rewriteSharedVariables(editor, program);
  insertConvergence(editor, program);
  // This comes last, since insertConvergence finds which kernels wait.
  insertKernelPrologues(editor, program);
}

struct KernelCollector : ASTConsumer {
  explicit KernelCollector(std::vector<const FunctionDecl *> &kernels) : kernels(kernels) {}

  bool HandleTopLevelDecl(DeclGroupRef group) override {
    for (const Decl *declaration : group)
      if (const auto *function = dyn_cast<FunctionDecl>(declaration);
          function && function->hasAttr<CUDAGlobalAttr>() && function->hasBody())
        kernels.push_back(function);
    return true;
  }

  std::vector<const FunctionDecl *> &kernels;
};

/// A system header is not edited, so a kernel that it defines is refused, at the user's #include.
void refuseLibraryKernels(Editor &editor, ArrayRef<const FunctionDecl *> kernels) {
  const SourceManager &sources = editor.ast.getSourceManager();
  for (const FunctionDecl *kernel : kernels) {
    if (editor.pieceAt(kernel->getBody()->getBeginLoc()))
      continue;
    SourceLocation location = sources.getExpansionLoc(kernel->getLocation());
    while (sources.isInSystemHeader(location) &&
           sources.getIncludeLoc(sources.getFileID(location)).isValid())
      location = sources.getIncludeLoc(sources.getFileID(location));
    return editor.refuse(location, "the kernel '" + kernel->getQualifiedNameAsString() +
                                       "', which a system header defines,");
  }
}

} // namespace

Text readAndRewrite(Compilation &compilation) {
  Text text;
  std::function<Text()> recordedText;
  std::vector<const FunctionDecl *> kernels;
  const auto makeConsumer = [&] {
    recordedText = record(compilation.compiler->getPreprocessor());
    return std::make_unique<KernelCollector>(kernels);
  };
  compilation.parse(makeConsumer, [&](ASTContext &ast) {
    text = recordedText();
    Editor editor(text, ast, compilation.job);
    outline(editor);
    const UserCode code = findUserCode(editor, /*withInstances=*/true);
    rewriteLaunches(editor, code);
    standardise(editor, code);
    if (compilation.side == Side::Device) {
      refuseLibraryKernels(editor, kernels);
      rewriteDeviceCode(editor, code);
    }
    editor.finish();
  });
  return text;
}

} // namespace cucc::cudafe::source
