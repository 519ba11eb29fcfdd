// How a kernel's arguments lie in the parameter buffer of a launch.
#pragma once

#include "cucc/abi/objects.h"

#include <llvm/IR/IRBuilder.h>

namespace cucc::codegen {

llvm::SmallVector<abi::Parameter> parameterLayout(const llvm::Function &kernel);

/// If `value` is a load from a structure that is passed in place, returns that parameter and the
/// offset of the field. Otherwise the parameter is null.
std::pair<llvm::Argument *, uint64_t> fieldReadBy(llvm::Value &value);

/// Returns the values that `kernel` takes from the parameter buffer, each with its offset there.
llvm::SmallVector<std::pair<llvm::Value *, uint64_t>> parameterReads(llvm::Function &kernel);

/// An attribute of a kernel's parameter, with one digit for each 8-byte word of the parameter. The
/// digit is the base-2 logarithm of the alignment that the runtime checks, at every launch, for the
/// address in that word.
inline constexpr llvm::StringLiteral kCheckedAlignmentAttribute = "cucc.checked-alignment";
/// On a kernel: the only block size that it may be launched with, as "x,y,z".
inline constexpr llvm::StringLiteral kRequiredBlockSizeAttribute = "nvvm.reqntid";

/// Builds the abi::LaunchRules of `kernel`.
llvm::Constant *launchRules(const llvm::Function &kernel);

/// Adds a function, without a name, that serves as `kernel`'s abi::Kernel::entry.
llvm::Function *createFiberEntry(llvm::Function &kernel, llvm::GlobalValue::LinkageTypes linkage);

/// Emits code that reads the arguments of `kernel` from the parameter buffer `buffer`.
llvm::SmallVector<llvm::Value *> loadArguments(llvm::IRBuilder<> &builder,
                                               const llvm::Function &kernel, llvm::Value *buffer);

} // namespace cucc::codegen
