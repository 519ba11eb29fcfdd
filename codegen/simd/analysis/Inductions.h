// How does a value change from one iteration of a loop to the next? LLVM's ScalarEvolution gives
// the answer, for one thread.
#pragma once

#include "codegen/simd/analysis/ControlFlow.h"

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Analysis/TargetLibraryInfo.h>

namespace cucc::codegen {

class Inductions {
  llvm::TargetLibraryInfoImpl functions;
  llvm::TargetLibraryInfo library;
  llvm::AssumptionCache assumptions;

public:
  explicit Inductions(const ControlFlow &flow);

  const ControlFlow &flow;
  /// This member is mutable because queries fill its caches.
  mutable llvm::ScalarEvolution evolution;

  /// Returns the amount that every iteration of `loop` adds to `value`, or null if there is no
  /// fixed step. The step of a pointer is in bytes.
  const llvm::SCEV *stepOf(llvm::Value *value, const llvm::Loop &loop) const;
  /// Returns the step if it is a constant, or 0 if `value` is loop-invariant. The result assumes
  /// that no 32-bit index wraps around, so it may guide a choice but proves nothing.
  std::optional<int64_t> likelyStepOf(llvm::Value *value, const llvm::Loop &loop) const;
  /// A small bound on the number of iterations, or 0 if none is known.
  unsigned maxIterations(const llvm::Loop &loop) const {
    return evolution.getSmallConstantMaxTripCount(&loop);
  }

  void print(llvm::raw_ostream &stream) const;
};

} // namespace cucc::codegen
