// Do the threads of a block come to its barriers together?
#pragma once

#include "codegen/simd/analysis/Divergence.h"

namespace cucc::codegen {

class Barriers {
public:
  /// `divergence` must have the width Divergence::kWholeBlock.
  explicit Barriers(const Divergence &divergence);

  /// Whether the threads that have not exited always wait at the same barrier.
  bool areConvergent() const { return convergent; }
  /// Whether some threads may exit while others go on to a barrier.
  bool someExitEarly() const { return earlyExits; }
  /// Whether either all or none of the threads that have not exited reach `block`.
  bool isReachedTogether(const llvm::BasicBlock *block) const { return together.contains(block); }

  void print(llvm::raw_ostream &stream) const;

private:
  const ControlFlow &flow;
  bool convergent = true, earlyExits = false;
  llvm::SmallPtrSet<const llvm::BasicBlock *, 32> together;
};

} // namespace cucc::codegen
