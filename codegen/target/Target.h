// All that the code generator knows of CPUs.
#pragma once

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>

namespace cucc::codegen {

/// Sets the triple and the data layout.
void setHostTriple(llvm::Module &module);
/// Compiles `function` for the oldest CPU that cucc supports, whatever the host code is built for.
void setBaselineCpu(llvm::Function &function);

} // namespace cucc::codegen
