#include "cudafe/ir/Backend.h"

#include <clang/Basic/TargetInfo.h>
#include <clang/CodeGen/BackendUtil.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/Support/TargetSelect.h>

using namespace llvm;

namespace cucc::cudafe {
namespace {

/// Records an LLVM error as a diagnostic. Without a handler, LLVM would exit the process.
void recordError(const DiagnosticInfo *diagnostic, void *context) {
  if (diagnostic->getSeverity() != DS_Error)
    return;
  auto &compilation = *static_cast<Compilation *>(context);
  std::string text = compilation.job.input + ": error: ";
  raw_string_ostream stream(text);
  DiagnosticPrinterRawOStream printer(stream);
  diagnostic->print(printer);
  compilation.diagnostics.add(createStringError(text));
}

SmallString<0> runBackend(Compilation &compilation, Module &module, clang::BackendAction action) {
  clang::CompilerInstance &compiler = *compilation.compiler;
  module.getContext().setDiagnosticHandlerCallBack(recordError, &compilation);
  SmallString<0> output;
  clang::emitBackendOutput(
      compiler, compiler.getCodeGenOpts(), compiler.getTarget().getDataLayoutString(), &module,
      action, compiler.getVirtualFileSystemPtr(), std::make_unique<raw_svector_ostream>(output));
  return output;
}

} // namespace

void initialiseTargets() {
  InitializeNativeTarget();
  InitializeNativeTargetAsmPrinter();
  InitializeNativeTargetAsmParser();
  initialisePtxTarget();
}

void initialisePtxTarget() {
  LLVMInitializeNVPTXTargetInfo();
  LLVMInitializeNVPTXTarget();
  LLVMInitializeNVPTXTargetMC();
  LLVMInitializeNVPTXAsmPrinter();
}

void optimise(Compilation &compilation, Module &module) {
  runBackend(compilation, module, clang::Backend_EmitNothing);
  // GCC 12's ThreadSanitizer lacks __tsan_memcpy and the like. It intercepts the C library's
  // functions instead.
  for (StringRef name : {"memcpy", "memmove", "memset"})
    if (Function *checked = module.getFunction(("__tsan_" + name).str()))
      checked->replaceAllUsesWith(
          module.getOrInsertFunction(name, checked->getFunctionType()).getCallee());
}

SmallString<0> emitObject(Compilation &host, Module &module) {
  clang::CodeGenOptions &options = host.compiler->getCodeGenOpts();
  options.DisableLLVMPasses = true;
  if (!host.job.device.debug && options.OptimizationLevel < 2)
    options.OptimizationLevel = 2;
  // Portable IR has decided which multiplications fuse, so the back end must fuse no others.
  host.compiler->getLangOpts().setDefaultFPContractMode(clang::LangOptions::FPM_On);
  return runBackend(host, module, clang::Backend_EmitObj);
}

SmallString<0> emitPtx(Compilation &device, Module &module) {
  device.compiler->getCodeGenOpts().DisableLLVMPasses = true;
  return runBackend(device, module, clang::Backend_EmitAssembly);
}

} // namespace cucc::cudafe
