// Decides which lanes take part in a warp collective, and computes their results. Fibers and SIMD
// code share this file.
#pragma once

#include "cucc/abi/stackless.h"
#include "runtime-cpu/support/Bits.h"

#include <algorithm>
#include <array>
#include <bit>

namespace cucc::runtime {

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

/// Returns the lanes whose last suspension was of this kind, whether or not they are still in it.
inline uint32_t lanesAt(abi::Suspension kind, const abi::Suspensions &lanes) {
  // Eight kinds are compared at once. `tops` has the top bit of each byte that differs, and the
  // product gathers those bits.
  constexpr uint64_t kOnes = 0x0101'0101'0101'0101, kGather = 0x0002'0408'1020'4081;
  const auto words = std::bit_cast<std::array<uint64_t, abi::kWarpSize / 8>>(lanes.kinds);
  uint32_t others = 0;
  for (size_t index = 0; index < words.size(); ++index) {
    const uint64_t differences = words[index] ^ kOnes * uint8_t(kind);
    const uint64_t tops =
        (((differences & 0x7f * kOnes) + 0x7f * kOnes) | differences) & 0x80 * kOnes;
    others |= tops * kGather >> 56 << 8 * index;
  }
  return ~others;
}

/// Like forEachBit, but the loop over a whole warp can be unrolled and vectorised.
template <class Visitor> void forEachLane(uint32_t group, Visitor visit) {
  if (~group)
    return forEachBit(group, visit);
  for (unsigned lane = 0; lane < abi::kWarpSize; ++lane)
    visit(lane);
}

/// Returns the lanes of `waiting` that are in the same collective as `first`. Exited lanes do not
/// count.
inline uint32_t partnersOf(unsigned first, const abi::Suspensions &lanes, uint32_t waiting,
                           uint32_t live) {
  uint32_t group = waiting & lanesAt(lanes.kinds[first], lanes), differences = 0;
  forEachLane(group, [&](unsigned i) { differences |= lanes.masks[i] ^ lanes.masks[first]; });
  if (differences & live)
    forEachBit(group, [&](unsigned i) {
      group ^= uint32_t(((lanes.masks[i] ^ lanes.masks[first]) & live) != 0) << i;
    });
  return group;
}

inline void computeResults(abi::Suspensions &lanes, abi::Suspension kind, uint32_t group) {
  using enum abi::Suspension;
  if (kind == SyncWarp)
    return;
  std::array<uint64_t, abi::kWarpSize> values{};
  forEachLane(group, [&](unsigned i) { values[i] = lanes.values[i]; });
  const auto lanesWith = [&](uint64_t value) {
    uint32_t found = 0;
    forEachLane(group, [&](unsigned i) { found |= uint32_t(values[i] == value) << i; });
    return found;
  };
  const auto giveEach = [&](auto resultOf) {
    forEachLane(group, [&](unsigned i) { lanes.values[i] = resultOf(values[i]); });
  };

  if (kind == Shuffle)
    return giveEach([&](uint64_t own) { return values[(own >> 32) % abi::kWarpSize]; });
  if (kind == Match)
    return giveEach(lanesWith);
  uint32_t result = values[std::countr_zero(group)];
  if (kind == Ballot)
    result = group & ~lanesWith(0);
  else
    forEachBit(group & (group - 1), [&](unsigned i) {
      result = combine(static_cast<WarpReduction>(kind), result, values[i]);
    });
  giveEach([&](uint64_t) { return result; });
}

} // namespace cucc::runtime
