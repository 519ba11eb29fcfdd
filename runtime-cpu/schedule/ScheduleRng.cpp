#include "runtime-cpu/schedule/ScheduleRng.h"

#include "runtime-cpu/support/Settings.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <numeric>

namespace cucc::runtime {

std::optional<ScheduleRng> ScheduleRng::next() {
  static std::atomic<uint64_t> made = 0;
  const std::optional<uint64_t> &seed = settings().shuffleSeed;
  return seed ? std::optional(ScheduleRng(0).branch(*seed).branch(made++)) : std::nullopt;
}

/// The generator is SplitMix64.
uint64_t ScheduleRng::draw() {
  uint64_t bits = seed + ++draws * 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

unsigned ScheduleRng::laterBit(uint32_t set) {
  for (uint64_t skipped = later(std::popcount(set)); skipped > 0; --skipped)
    set &= set - 1;
  return std::countr_zero(set);
}

// A step that is coprime to the run's length visits each number once, so no table is needed.
uint64_t ScheduleRng::permute(uint64_t index, uint64_t count, uint64_t window) const {
  const uint64_t first = index / window * window, size = std::min(window, count - first);
  ScheduleRng rng = branch(~first);
  const uint64_t start = rng.later(size);
  uint64_t step = rng.later(size);
  while (std::gcd(step, size) != 1)
    step = rng.later(size);
  return first + (start + static_cast<__uint128_t>(index - first) * step) % size;
}

} // namespace cucc::runtime
