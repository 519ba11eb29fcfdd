#include "cudafe/frontend/Freestanding.h"

#include "cudafe/frontend/Preamble.h"

#include <clang/Lex/HeaderSearchOptions.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/YAMLParser.h>
#include <llvm/Support/xxhash.h>

using namespace clang;

namespace cucc::cudafe {
namespace {

/// The macros by which code would take NVRTC for another compiler, or expect a host's headers.
constexpr StringRef kAbsentMacros =
    "__NVCC__ __CUDACC_EXTENDED_LAMBDA__ __CUDACC_RELAXED_CONSTEXPR__ CUDA_DOUBLE_MATH_FUNCTIONS "
    "__clang__ __clang_major__ __clang_minor__ __clang_patchlevel__ __clang_version__ __llvm__ "
    "__VERSION__ __OPTIMIZE__ __NO_INLINE__ __STRICT_ANSI__ _GNU_SOURCE __ELF__ "
    "__linux__ __linux linux __gnu_linux__ __unix__ __unix unix "
    "__x86_64__ __x86_64 __amd64__ __amd64 __MMX__ __SSE__ __SSE2__ __SSE_MATH__ __SSE2_MATH__ "
    "__SIZEOF_INT128__ __SIZEOF_FLOAT128__ __FLOAT128__";

void defineMacros(PreprocessorOptions &preprocessor) {
  for (StringRef name : llvm::split(kAbsentMacros, ' '))
    preprocessor.addMacroUndef(name);
  for (const char *name : {"__CUDACC_RTC__", "__CUDACC_RTC_BUILTIN_VECTOR_TYPES__"})
    preprocessor.addMacroDef(name);
}

void mapFiles(PreprocessorOptions &preprocessor, const Job &job) {
  const auto map = [&](const std::string &name, const std::string &text) {
    preprocessor.addRemappedFile(name, llvm::MemoryBuffer::getMemBuffer(text, name).release());
  };
  for (const auto &[name, text] : job.program->headers)
    map(name, text);
  map(job.input, job.program->text);
}

constexpr StringRef kPreamblePath = "/cucc-preamble.pch";

/// Returns the place in the prefix of the precompiled prelude that also holds `header`, if any.
std::string preludeFile(const Job &job, StringRef header) {
  return llvm::formatv("/lib64/cucc/nvrtc/{}-{}{}{}.pch", job.standard, job.device.architecture,
                       header.empty() ? "" : "-", llvm::sys::path::stem(header));
}

/// Returns the precompiled file that covers the most of the program, or an empty string. Each file
/// names the one that it continues, so the path must not depend on where the prefix is.
std::string findPrecompiled(const Job &job) {
  const Program &program = *job.program;
  if (program.preamble)
    return kPreamblePath.str();
  for (StringRef header : {job.output.empty() ? StringRef(program.firstHeader) : "", StringRef()})
    if (const std::string file = preludeFile(job, header);
        llvm::sys::fs::exists(program.prefixOnDisk + file))
      return job.prefix + file;
  return "";
}

} // namespace

const HostCompiler &absentHostCompiler() {
  // The version 0 leaves __GNUC__ undefined, and selects the name mangling that NVIDIA's has.
  static const HostCompiler absent = [] {
    HostCompiler compiler;
    compiler.gnuVersion = "0";
    return compiler;
  }();
  return absent;
}

IntrusiveRefCntPtr<llvm::vfs::FileSystem> mountPrefix(const Job &job) {
  const std::string overlay =
      R"({"version": 0, "use-external-names": false, "roots": [{"type": "directory-remap", )"
      R"("name": ")" +
      job.prefix + R"(", "external-contents": ")" + llvm::yaml::escape(job.program->prefixOnDisk) +
      "\"}]}";
  auto files = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(
      llvm::vfs::getVFSFromYAML(llvm::MemoryBuffer::getMemBuffer(overlay), nullptr, ""));
  if (const Preamble *preamble = job.program->preamble.get()) {
    auto memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
    memory->addFileNoOwn(kPreamblePath, /*ModificationTime=*/0, {preamble->precompiled, ""});
    files->pushOverlay(std::move(memory));
  }
  return files;
}

std::string precompiledPreludePath(const Job &job) {
  return job.program->prefixOnDisk + preludeFile(job, job.program->firstHeader);
}

void makeFreestanding(CompilerInvocation &invocation, const Job &job) {
  PreprocessorOptions &preprocessor = invocation.getPreprocessorOpts();
  FrontendOptions &frontend = invocation.getFrontendOpts();
  const std::string prelude = job.prefix + "/include/cucc/nvrtc/prelude.h";
  defineMacros(preprocessor);
  invocation.getLangOpts().GNUKeywords = false;
  // PTX has nothing wider than double.
  invocation.getLangOpts().LongDoubleSize = 64;
  preprocessor.Includes = {prelude};

  if (!job.output.empty()) {
    frontend.OutputFile = job.output;
    frontend.IncludeTimestamps = false;
    invocation.getLangOpts().PCHInstantiateTemplates = true;
  }
  if (!job.output.empty() && job.program->firstHeader.empty()) {
    // The prelude's include guard makes this main file empty.
    frontend.Inputs = {FrontendInputFile(prelude, frontend.Inputs[0].getKind())};
    return;
  }
  if (const std::string precompiled = findPrecompiled(job); !precompiled.empty()) {
    preprocessor.Includes.clear();
    preprocessor.ImplicitPCHInclude = precompiled;
    // The file was built with this library, and the options that differ do not affect it.
    preprocessor.DisablePCHOrModuleValidation = DisableValidationForModuleKind::PCH;
  }
  mapFiles(preprocessor, job);
  if (const StringRef beside = llvm::sys::path::parent_path(job.input);
      job.program->searchesBesideSource && !beside.empty())
    invocation.getHeaderSearchOpts().AddPath(beside, frontend::After, /*IsFramework=*/false,
                                             /*IgnoreSysRoot=*/true);
  uint64_t hash = llvm::xxh3_64bits(job.program->text);
  if (const Preamble *preamble = job.program->preamble.get()) {
    hash ^= preamble->hashOfText;
    // Clang would define these again, and undo what the headers did to them.
    preprocessor.Macros.clear();
  }
  invocation.getLangOpts().CUID = llvm::utohexstr(hash);

  // The calling process lives on, and reads the log in NVIDIA's format: "file(line): error: ".
  preprocessor.DisablePragmaDebugCrash = true;
  frontend.DisableFree = invocation.getCodeGenOpts().DisableFree = false;
  DiagnosticOptions &diagnostics = invocation.getDiagnosticOpts();
  diagnostics.setFormat(DiagnosticOptions::MSVC);
  diagnostics.ShowColumn = diagnostics.ShowColors = false;
}

} // namespace cucc::cudafe
