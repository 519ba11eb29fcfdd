// The ways to reach the memory that a gang's pointers lead to.
#pragma once

#include "codegen/simd/widen/Gang.h"

namespace cucc::codegen {

/// Pointers that lie alike in each run of lanes: lane l is `offsets[l]` bytes from the run's first.
struct Runs {
  llvm::SmallVector<int64_t> offsets;
  llvm::SmallVector<llvm::Value *> starts; ///< The pointer of each run's first lane.
  llvm::Value *holds = nullptr;            ///< Whether all that is so, which may take a test.
};

/// How the lanes of `pointer` are known or likely to lie, in the longest runs up to `longest` for
/// which that is `usable`. Emits the runs' starts and test only if there are such.
std::optional<Runs> findRuns(Gang &gang, llvm::Value *pointer, unsigned longest,
                             llvm::function_ref<bool(llvm::ArrayRef<int64_t> offsets)> usable);

/// base + index * scale, where the index is a vector of signed 32-bit or of 64-bit integers.
struct Indexed {
  llvm::Value *base, *index;
  int64_t scale;

  /// The address for one index, or a vector of them.
  llvm::Value *at(llvm::IRBuilder<> &builder, llvm::Value *position) const;
};

/// `pointer` must not be uniform. With no common base, `base` is null and `index` has the
/// addresses.
Indexed decompose(Gang &gang, llvm::Value *pointer);

/// A vector of `pointer` plus `offset`, made from one base and 32-bit indices where possible.
llvm::Value *pointerVector(Gang &gang, llvm::Value *pointer, int64_t offset);

} // namespace cucc::codegen
