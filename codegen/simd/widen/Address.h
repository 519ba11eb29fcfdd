// The ways to reach the memory that a gang's pointers lead to.
#pragma once

#include "codegen/simd/widen/Gang.h"

namespace cucc::codegen {

/// Pointers that advance by `stride` bytes within each run of `run` lanes.
struct Runs {
  unsigned run;
  int64_t stride;
  llvm::SmallVector<llvm::Value *> starts; ///< The pointer of each run's first lane.
  llvm::Value *holds;                      ///< Whether all that is so, which may take a test.
};

/// `pointer` must have a shape other than varying.
Runs findRuns(Gang &gang, llvm::Value *pointer);

/// A vector of `pointer` plus `offset`, made from one base and 32-bit indices where possible.
llvm::Value *pointerVector(Gang &gang, llvm::Value *pointer, int64_t offset);

} // namespace cucc::codegen
