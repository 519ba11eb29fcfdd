// How a kernel's arguments lie in the parameter buffer of a launch.
#pragma once

#include "cucc/abi/objects.h"

#include <llvm/IR/IRBuilder.h>

namespace cucc::codegen {

llvm::SmallVector<abi::Parameter> parameterLayout(const llvm::Function &kernel);

/// A bit for each 8 bytes of its parameters that `kernel` may use as an address.
uint64_t addressWords(const llvm::Function &kernel);

/// On a kernel's parameter: a digit for each 8 bytes of it, the base-2 logarithm of the alignment
/// that every launch is checked for in the address that they hold.
inline constexpr llvm::StringLiteral kCheckedAlignmentAttribute = "cucc.checked-alignment";
/// On a kernel: the only block size that it may be launched with, as "x,y,z".
inline constexpr llvm::StringLiteral kRequiredBlockSizeAttribute = "nvvm.reqntid";

/// `kernel`'s abi::LaunchRules.
llvm::Constant *launchRules(const llvm::Function &kernel);

/// Adds a function, without a name, that serves as `kernel`'s abi::Kernel::entry.
llvm::Function *createFiberEntry(llvm::Function &kernel, llvm::GlobalValue::LinkageTypes linkage);

/// The arguments with which to call `kernel`, read from `buffer`.
llvm::SmallVector<llvm::Value *> loadArguments(llvm::IRBuilder<> &builder,
                                               const llvm::Function &kernel, llvm::Value *buffer);

} // namespace cucc::codegen
