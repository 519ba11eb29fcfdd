// Makes device code that is built with -G look to a debugger as it does on a GPU.
#pragma once

#include <clang/CodeGen/ModuleBuilder.h>
#include <llvm/IR/Module.h>

namespace cucc::cudafe {

/// Returns a consumer that must run before `generator`. It has the generator also describe the
/// device variables that no unit defines: the built-in ones, and `extern __shared__` arrays.
std::unique_ptr<clang::ASTConsumer> createDeclarationDescriber(clang::CodeGenerator &generator);

/// Rewrites the debug information of the device side's variables to give their locations on a CPU.
void describeDeviceVariables(llvm::Module &module);

/// Makes backtraces end at each kernel, and breakpoints on it stop once. `module` holds both sides.
void prepareKernelsForDebugger(llvm::Module &module);

} // namespace cucc::cudafe
