// Decides which lanes take part in a warp collective, and computes their results. Fibers and SIMD
// code share this file, each with its own `Lane` type. A `Lane` has the `kind` and `mask` of the
// collective that the lane waits in, and a `value` that is first its argument and then its result.
#pragma once

#include "cucc/abi/jit.h"
#include "cucc/abi/primitives.h"
#include "runtime-cpu/support/Bits.h"

#include <algorithm>
#include <array>
#include <bit>

namespace cucc::runtime {

using jit::Collective;

inline uint32_t combine(WarpReduction operation, uint32_t a, uint32_t b) {
  switch (operation) {
  case WarpReduction::Add:
    return a + b;
  case WarpReduction::Min:
    return std::min<int32_t>(a, b);
  case WarpReduction::Max:
    return std::max<int32_t>(a, b);
  case WarpReduction::UnsignedMin:
    return std::min(a, b);
  case WarpReduction::UnsignedMax:
    return std::max(a, b);
  case WarpReduction::And:
    return a & b;
  case WarpReduction::Or:
    return a | b;
  case WarpReduction::Xor:
    return a ^ b;
  }
  __builtin_unreachable();
}

/// Returns the lanes of `waiting` that are in the same collective as `first`. Exited lanes do not
/// count.
template <class Lane>
uint32_t partnersOf(const Lane &first, const Lane *lanes, uint32_t waiting, uint32_t live) {
  uint32_t group = 0;
  forEachBit(waiting, [&](unsigned i) {
    group |= uint32_t(lanes[i].kind == first.kind && !((lanes[i].mask ^ first.mask) & live)) << i;
  });
  return group;
}

template <class Lane> void computeResults(Lane *lanes, Collective kind, uint32_t group) {
  if (kind == Collective::Sync)
    return;
  std::array<uint64_t, abi::kWarpSize> values{};
  forEachBit(group, [&](unsigned i) { values[i] = lanes[i].value; });
  const auto lanesWith = [&](uint64_t value) {
    uint32_t found = 0;
    forEachBit(group, [&](unsigned i) { found |= uint32_t(values[i] == value) << i; });
    return found;
  };
  const auto giveEach = [&](auto resultOf) {
    forEachBit(group, [&](unsigned i) { lanes[i].value = resultOf(values[i]); });
  };

  if (kind == Collective::Shuffle) // The source lane is in the upper half.
    return giveEach([&](uint64_t own) { return values[(own >> 32) % abi::kWarpSize]; });
  if (kind == Collective::Match)
    return giveEach(lanesWith);
  uint32_t result = values[std::countr_zero(group)];
  if (kind == Collective::Ballot)
    result = group & ~lanesWith(0);
  else
    forEachBit(group & (group - 1), [&](unsigned i) {
      result = combine(static_cast<WarpReduction>(kind), result, values[i]);
    });
  giveEach([&](uint64_t) { return result; });
}

} // namespace cucc::runtime
