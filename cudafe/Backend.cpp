#include "cudafe/Backend.h"

#include <clang/Basic/TargetInfo.h>
#include <clang/CodeGen/BackendUtil.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/Support/TargetSelect.h>

using namespace llvm;

namespace cucc::cudafe {
namespace {

/// Without a handler, LLVM ends the process at an error.
void recordError(const DiagnosticInfo *diagnostic, void *context) {
  if (diagnostic->getSeverity() != DS_Error)
    return;
  auto &pass = *static_cast<Pass *>(context);
  std::string text = pass.job.input + ": error: ";
  raw_string_ostream stream(text);
  DiagnosticPrinterRawOStream printer(stream);
  diagnostic->print(printer);
  pass.diagnostics.add(createStringError(text));
}

SmallString<0> runBackend(Pass &pass, Module &module, clang::BackendAction action) {
  clang::CompilerInstance &compiler = *pass.compiler;
  module.getContext().setDiagnosticHandlerCallBack(recordError, &pass);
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
  LLVMInitializeNVPTXTargetInfo();
  LLVMInitializeNVPTXTarget();
  LLVMInitializeNVPTXTargetMC();
  LLVMInitializeNVPTXAsmPrinter();
}

void optimise(Pass &pass, Module &module) {
  runBackend(pass, module, clang::Backend_EmitNothing);
  // GCC 12's ThreadSanitizer lacks these, and intercepts the C library's instead.
  for (StringRef name : {"memcpy", "memmove", "memset"})
    if (Function *checked = module.getFunction(("__tsan_" + name).str()))
      checked->replaceAllUsesWith(
          module.getOrInsertFunction(name, checked->getFunctionType()).getCallee());
}

SmallString<0> emitObject(Pass &host, Module &module) {
  clang::CodeGenOptions &options = host.compiler->getCodeGenOpts();
  options.DisableLLVMPasses = true;
  if (!host.job.device.debug && options.OptimizationLevel < 2)
    options.OptimizationLevel = 2;
  // Device code has been contracted already, and what is left must stay apart.
  host.compiler->getLangOpts().setDefaultFPContractMode(clang::LangOptions::FPM_On);
  return runBackend(host, module, clang::Backend_EmitObj);
}

SmallString<0> emitPtx(Pass &device, Module &module) {
  device.compiler->getCodeGenOpts().DisableLLVMPasses = true;
  return runBackend(device, module, clang::Backend_EmitAssembly);
}

} // namespace cucc::cudafe
