// How much does a region cost as scalar code, and how much in gangs of a given width?
#pragma once

#include "codegen/simd/analysis/Divergence.h"
#include "codegen/target/Target.h"

namespace cucc::codegen {

struct RegionCost {
  double scalarCycles = 0, vectorCycles = 0; ///< The cycles of an average thread.
  /// The part of `vectorCycles` that is spent for a few neighbouring lanes at a time. A wider gang
  /// would only have more idle lanes there.
  double cyclesInCases = 0;
  /// Whether the time goes to chains of dependent work, which only more lanes can overlap.
  bool isBoundByLatency = false;
  /// Whether the lanes move bytes or halves one by one, which a wider gang does no quicker.
  bool movesNarrowLanes = false;
};

/// Prices gangs of `divergence.width` lanes. If there is a `log`, it gets the plan and the price of
/// each access, and then the totals.
RegionCost estimateCost(const Divergence &divergence, const Target &target,
                        llvm::raw_ostream *log = nullptr);

} // namespace cucc::codegen
