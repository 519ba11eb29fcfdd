// Makes device code that is built with -G look to a debugger as it does on a GPU.
#pragma once

#include <clang/CodeGen/ModuleBuilder.h>
#include <llvm/IR/Module.h>

namespace cucc::cudafe {

/// Returns a consumer that runs `generator`, and has it also describe the device variables that no
/// unit defines: threadIdx and its kin, and `extern __shared__` arrays.
std::unique_ptr<clang::ASTConsumer>
describingDeclarations(std::unique_ptr<clang::CodeGenerator> generator);

/// Takes the device pass's IR.
void describeDeviceVariables(llvm::Module &module);

/// Takes the module that holds both sides.
void tidyKernelEntries(llvm::Module &module);

} // namespace cucc::cudafe
