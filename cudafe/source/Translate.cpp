#include "cudafe/source/Translate.h"

#include "cudafe/source/Merge.h"
#include "cudafe/source/Recorder.h"
#include "cudafe/source/Rewrites.h"

using namespace clang;

namespace cucc::cudafe::source {
namespace {

void rewriteDeviceCode(Editor &editor) {
  DeviceProgram program(editor);
  registerVariables(editor);
  locateVariables(editor, program);
  restrictLinkage(editor);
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

/// Repeats the job's macros, so that the output needs none of its options.
void writePreamble(raw_ostream &out, const Job &job) {
  // Most macros come after our header, so that they cannot replace the names in it.
  std::string early, late;
  for (size_t i = 0; i < job.preprocessorFlags.size(); ++i) {
    StringRef flag = job.preprocessorFlags[i], option = flag.take_front(2);
    if (option != "-D" && option != "-U")
      continue;
    StringRef definition =
        flag.size() > 2 ? flag.drop_front(2) : StringRef(job.preprocessorFlags[++i]);
    auto [head, value] = definition.split('=');
    llvm::raw_string_ostream macros(configuresHeaders(head) ? early : late);
    macros << "#undef " << head.split('(').first << "\n";
    if (option == "-D")
      macros << "#define " << head << " "
             << (definition.contains('=') ? value.split('\n').first : "1") << "\n";
  }
  out << "// Translated from CUDA by cucc.\n" << early;
  if (job.perThreadDefaultStream)
    out << "#define CUDA_API_PER_THREAD_DEFAULT_STREAM 1\n";
  if (!job.device.contractMultiplyAdd)
    out << "#define CUCC_NO_FMAD\n";
  out << "#define CUCC_ARCHITECTURE " << job.device.architecture << "\n#include <cucc/source.h>\n"
      << late;
}

} // namespace

Text readAndRewrite(Compilation &compilation) {
  Text text;
  Recorder *recorder = nullptr;
  std::vector<const FunctionDecl *> kernels;
  const auto makeConsumer = [&] {
    recorder = &Recorder::attach(compilation.compiler->getPreprocessor());
    return std::make_unique<KernelCollector>(kernels);
  };
  compilation.parse(makeConsumer, [&](ASTContext &ast) {
    text = recorder->finish();
    Editor editor(text, ast, compilation.job);
    outline(editor);
    rewriteLaunches(editor);
    standardise(editor);
    if (compilation.side == Side::Device) {
      refuseLibraryKernels(editor, kernels);
      rewriteDeviceCode(editor);
    }
    editor.finish();
  });
  return text;
}

llvm::Expected<std::string> writeSource(const Job &job, const Text &host, const Text &device) {
  if (job.device.fastMath || job.device.flushDenormals)
    return llvm::createStringError("-ftz=true and --use_fast_math cannot be translated to C++");
  llvm::Expected<std::string> program = merge(host, device);
  if (!program)
    return program;
  std::string output;
  llvm::raw_string_ostream out(output);
  writePreamble(out, job);
  out << *program;
  if (!device.registrations.empty())
    out << "\n" << llvm::join(device.registrations, "\n") << "\n";
  return output;
}

} // namespace cucc::cudafe::source
