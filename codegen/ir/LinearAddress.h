#pragma once

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/DataLayout.h>
#include <llvm/IR/Value.h>

namespace cucc::codegen {

/// An address decomposed into base + offset + a sum of scaled terms. The decomposition is exact
/// wherever the address is used.
struct LinearAddress {
  /// An integer, and whether it is signed when extended to 64 bits.
  using Term = llvm::PointerIntPair<llvm::Value *, 1, bool>;

  LinearAddress(llvm::Value *pointer, const llvm::DataLayout &layout);

  llvm::Value *base;
  int64_t offset = 0;
  llvm::SmallMapVector<Term, int64_t, 4> terms;

  /// Whether the two addresses are a constant number of bytes apart.
  bool differsOnlyInOffset(const LinearAddress &other) const;
  /// A hash of the base and the terms, with `offset` in place of the address's own.
  size_t hashAt(int64_t offset) const;

private:
  void add(llvm::Value *value, bool isSigned, int64_t scale, unsigned depth);
};

} // namespace cucc::codegen
