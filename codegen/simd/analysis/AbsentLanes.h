// At which warp collectives may a gang arrive without all the lanes that the collective names?
#pragma once

#include "codegen/simd/analysis/Divergence.h"

#include <llvm/ADT/SetVector.h>

namespace cucc::codegen {

struct AbsentLanes {
  using Calls = llvm::SmallSetVector<llvm::CallInst *, 8>;

  /// Lanes that take `arm` of `branch` go to a barrier, so any of `collectives` hangs if its mask
  /// names one of those lanes.
  struct Deadlock {
    llvm::BranchInst *branch;
    unsigned arm;
    Calls collectives;
  };

  /// `warp` is the divergence in gangs of one warp. An error says why gangs cannot run the region.
  static llvm::Expected<AbsentLanes> find(const Divergence &warp);
  void print(llvm::raw_ostream &stream) const;

  /// The calls whose absent lanes have stopped in a wait loop, and will reach the same call later.
  Calls late;
  /// The calls whose absent lanes may be at another call in this set, or at the same call in
  /// another iteration. If this set is not empty, `late` is empty.
  Calls elsewhere;
  llvm::SmallVector<Deadlock, 0> deadlocks;
};

} // namespace cucc::codegen
