// Follows the 8-byte words of a kernel's parameter buffer to the accesses that may use them as
// addresses. A set of words is a mask, so only the first 64 are followed.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/Function.h>

namespace cucc::codegen {

/// Returns, for each value that may be a word or a pointer derived from one, the words concerned.
llvm::DenseMap<const llvm::Value *, uint64_t> followWords(llvm::Function &kernel);

/// Whether the user of `use` is a pointer that may be derived from the value used.
bool derivesPointer(const llvm::Use &use);
/// Whether `use` may lead to an access through the value used, other than by deriving a pointer.
bool mayDereference(const llvm::Use &use);

/// Returns the words that `kernel` may use as addresses.
uint64_t addressWords(llvm::Function &kernel);

} // namespace cucc::codegen
