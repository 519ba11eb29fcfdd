// At which warp collectives may a gang arrive without all the lanes that the collective names?
#pragma once

#include "codegen/simd/analysis/Divergence.h"

#include <llvm/ADT/SetVector.h>

namespace cucc::codegen {

struct AbsentLanes {
  using Calls = llvm::SmallSetVector<llvm::CallInst *, 8>;

  /// Lanes that take `arm` of `branch` go to a barrier, so `collectives` hang if they name one.
  struct Deadlock {
    llvm::BranchInst *branch;
    unsigned arm;
    Calls collectives;
  };

  /// `warp` is the divergence in gangs of one warp. An error says why gangs cannot run the region.
  static llvm::Expected<AbsentLanes> find(const Divergence &warp);
  void print(llvm::raw_ostream &stream) const;

  /// The absent lanes have stopped in a wait loop, and will come to the same call later.
  Calls late;
  /// They may be at another of these calls, or at the same one in another iteration. If there are
  /// any such calls, `late` is empty.
  Calls elsewhere;
  llvm::SmallVector<Deadlock, 0> deadlocks;
};

} // namespace cucc::codegen
