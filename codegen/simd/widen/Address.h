// Computes the addresses that an AccessPlan needs.
#pragma once

#include "codegen/simd/analysis/AccessPlan.h"
#include "codegen/simd/widen/Gang.h"

namespace cucc::codegen {

/// The lanes of a pointer as `base + indices * scale`. Indices are signed, and have 32 bits where
/// possible, since a register then holds twice as many indices as it would pointers.
struct IndexedAddress {
  /// `pointer` must not be uniform.
  IndexedAddress(Gang &gang, llvm::Value *pointer);

  /// Emits the address for one index, or the addresses for a vector of them.
  llvm::Value *at(llvm::IRBuilder<> &builder, llvm::Value *index) const;

  /// The lanes' common base, or null if they have none. In that case the indices are whole
  /// addresses.
  llvm::Value *base = nullptr;
  llvm::Value *indices = nullptr;
  int64_t scale = 1;
};

/// Emits the address at which each of `runs` starts, and the run-time test of the runs if they need
/// one.
struct RunStarts {
  RunStarts(Gang &gang, llvm::Value *pointer, const Runs &runs);
  /// Takes the addresses from `address`, which stands for `pointer`, and tests each lane.
  RunStarts(Gang &gang, const IndexedAddress &address, llvm::Value *pointer, const Runs &runs);

  llvm::SmallVector<llvm::Value *> pointers; ///< The pointer of each run's first lane.
  llvm::Value *holds;                        ///< Whether the other lanes lie as `runs` says.
};

/// Finds the active lanes that lie as `runs` says, counting from the first or from the last lane of
/// their run.
struct Piece {
  Piece(Gang &gang, const IndexedAddress &address, const Runs &runs, bool fromLast);

  llvm::SmallVector<llvm::Value *> pointers; ///< Where the first lane of each run would lie.
  llvm::Value *lanes;
};

} // namespace cucc::codegen
