// The entry points of the PTX compiler library. The driver API makes machine code when it loads a
// module, so compiling here only checks the PTX.
#include "codegen/ptx/WholeModule.h"
#include "cucc/abi/toolkit.h"
#include "cudafe/support/RunIsolated.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>
#include <nvPTXCompiler.h>

struct nvPTXCompiler {
  std::string ptx, errorLog;
  bool isCompiled = false;
  int (*wantsToCancel)(void *, void *) = nullptr;
  void *payload = nullptr;
};

namespace {

/// Checks the handle and the arguments, and then runs `work`, which may return a result.
template <class Work>
nvPTXCompileResult entry(nvPTXCompilerHandle compiler, bool hasArguments, Work work) {
  if (!compiler)
    return NVPTXCOMPILE_ERROR_INVALID_COMPILER_HANDLE;
  if (!hasArguments)
    return NVPTXCOMPILE_ERROR_INVALID_INPUT;
  if constexpr (std::is_void_v<decltype(work())>) {
    work();
    return NVPTXCOMPILE_SUCCESS;
  } else {
    return work();
  }
}

/// Like entry, for the calls that need a compiled program.
template <class Work>
nvPTXCompileResult afterCompiling(nvPTXCompilerHandle compiler, bool hasArguments, Work work) {
  return compiler && hasArguments && !compiler->isCompiled
             ? NVPTXCOMPILE_ERROR_COMPILER_INVOCATION_INCOMPLETE
             : entry(compiler, hasArguments, work);
}

void copyOut(const std::string &text, void *to) { memcpy(to, text.c_str(), text.size() + 1); }

/// Returns the errors, or an empty string.
std::string check(llvm::StringRef ptx, llvm::ArrayRef<const char *> options) {
  const std::string words = llvm::join(options, " ");
  if (!llvm::Regex("(--gpu-name|-arch)[= ]+(sm|compute)_[0-9]+").match(words))
    return "error: the option --gpu-name is needed, with a value like sm_80";
  // The loader fuses whatever the PTX allows it to.
  if (llvm::Regex("-fmad[= ]+false").match(words))
    return "error: --fmad=false is not supported; write mul.rn and add.rn";
  std::string errors;
  llvm::Error crash = cucc::cudafe::runIsolated([&] {
    llvm::LLVMContext context;
    errors = llvm::toString(cucc::ptx::translateModule(ptx, context).takeError());
  });
  return crash ? "error: " + llvm::toString(std::move(crash)) : errors;
}

} // namespace

nvPTXCompileResult nvPTXCompilerGetVersion(unsigned *major, unsigned *minor) {
  if (!major || !minor)
    return NVPTXCOMPILE_ERROR_INVALID_INPUT;
  *major = cucc::abi::kCudaMajor;
  *minor = cucc::abi::kCudaMinor;
  return NVPTXCOMPILE_SUCCESS;
}

nvPTXCompileResult nvPTXCompilerCreate(nvPTXCompilerHandle *compiler, size_t bytes,
                                       const char *ptx) {
  if (!compiler || !ptx || bytes == 0)
    return NVPTXCOMPILE_ERROR_INVALID_INPUT;
  *compiler = new nvPTXCompiler;
  (*compiler)->ptx.assign(ptx, strnlen(ptx, bytes));
  return NVPTXCOMPILE_SUCCESS;
}

nvPTXCompileResult nvPTXCompilerDestroy(nvPTXCompilerHandle *compiler) {
  return entry(compiler ? *compiler : nullptr, true,
               [&] { delete std::exchange(*compiler, nullptr); });
}

nvPTXCompileResult nvPTXCompilerCompile(nvPTXCompilerHandle compiler, int optionCount,
                                        const char *const *options) {
  const llvm::ArrayRef<const char *> words(options, options ? std::max(optionCount, 0) : 0);
  const bool hasOptions = int(words.size()) == optionCount && !llvm::is_contained(words, nullptr);
  return entry(compiler, hasOptions, [&] {
    compiler->isCompiled = false;
    if (compiler->wantsToCancel && compiler->wantsToCancel(compiler->payload, nullptr))
      return NVPTXCOMPILE_ERROR_CANCELLED;
    compiler->errorLog = check(compiler->ptx, words);
    compiler->isCompiled = compiler->errorLog.empty();
    return compiler->isCompiled ? NVPTXCOMPILE_SUCCESS : NVPTXCOMPILE_ERROR_COMPILATION_FAILURE;
  });
}

nvPTXCompileResult nvPTXCompilerSetFlowCallback(nvPTXCompilerHandle compiler,
                                                int (*callback)(void *, void *), void *payload) {
  return entry(compiler, callback, [&] {
    compiler->wantsToCancel = callback;
    compiler->payload = payload;
  });
}

nvPTXCompileResult nvPTXCompilerGetCompiledProgramSize(nvPTXCompilerHandle compiler,
                                                       size_t *bytes) {
  return afterCompiling(compiler, bytes, [&] { *bytes = compiler->ptx.size() + 1; });
}

nvPTXCompileResult nvPTXCompilerGetCompiledProgram(nvPTXCompilerHandle compiler, void *image) {
  return afterCompiling(compiler, image, [&] { copyOut(compiler->ptx, image); });
}

nvPTXCompileResult nvPTXCompilerGetErrorLogSize(nvPTXCompilerHandle compiler, size_t *bytes) {
  return entry(compiler, bytes, [&] { *bytes = compiler->errorLog.size(); });
}

nvPTXCompileResult nvPTXCompilerGetErrorLog(nvPTXCompilerHandle compiler, char *log) {
  return entry(compiler, log, [&] { copyOut(compiler->errorLog, log); });
}

nvPTXCompileResult nvPTXCompilerGetInfoLogSize(nvPTXCompilerHandle compiler, size_t *bytes) {
  return entry(compiler, bytes, [&] { *bytes = 0; });
}

nvPTXCompileResult nvPTXCompilerGetInfoLog(nvPTXCompilerHandle compiler, char *log) {
  return entry(compiler, log, [&] { *log = '\0'; });
}
