// How a kernel's arguments lie in the parameter buffer of a launch.
#pragma once

#include "cucc/abi.h"

#include <llvm/IR/IRBuilder.h>

namespace cucc::codegen {

llvm::SmallVector<abi::Parameter> parameterLayout(const llvm::Function &kernel);

/// The arguments with which to call `kernel`, read from `buffer`.
llvm::SmallVector<llvm::Value *> loadArguments(llvm::IRBuilder<> &builder,
                                               const llvm::Function &kernel, llvm::Value *buffer);

} // namespace cucc::codegen
