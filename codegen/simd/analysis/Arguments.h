// Which of the kernel's arguments could the runtime make guarantees about, and where are they used?
// Arguments are named by masks, in which bit i stands for the i-th 32-bit word of the parameter
// buffer.
#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// An integer argument, or a load of an integer field from a structure passed by value.
struct IntegerArgument {
  llvm::Value *value;
  uint64_t offset; ///< The position in the parameter buffer, in bytes.
  uint64_t words;  ///< The mask of the words that it fills.
};

llvm::SmallVector<IntegerArgument> findIntegerArguments(const Region &thread);

/// The mask of the first word of the pointer that `access` goes through, if that is an argument or
/// a field of one, or else 0.
uint64_t bufferOf(const Region &thread, const llvm::Instruction &access);

} // namespace cucc::codegen
