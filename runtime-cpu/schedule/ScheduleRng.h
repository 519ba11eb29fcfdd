// The seeded random choices with which CUCC_SCHEDULE=shuffle reorders work. They avoid the usual
// first choice, since an ordinary run has already tested that.
#pragma once

#include <cstdint>
#include <optional>

namespace cucc::runtime {

class ScheduleRng {
public:
  /// Returns the next of a sequence of generators that depends only on the seed, or nothing if the
  /// schedule is not shuffled.
  static std::optional<ScheduleRng> next();

  /// Returns an independent generator for each `index`, regardless of earlier draws from this
  /// generator.
  ScheduleRng branch(uint64_t index) const { return ScheduleRng(ScheduleRng(seed + index).draw()); }

  /// Draws a number below `count`, and avoids 0 if there is a choice.
  uint64_t later(uint64_t count) { return count > 1 ? 1 + draw() % (count - 1) : 0; }
  /// Draws one of the bits of `set`, and avoids the lowest if there is a choice.
  unsigned laterBit(uint32_t set);
  /// Maps `index` through a permutation of [0, count) that shuffles each run of `window` numbers.
  uint64_t permute(uint64_t index, uint64_t count, uint64_t window) const;

private:
  explicit ScheduleRng(uint64_t seed) : seed(seed) {}
  uint64_t draw();

  uint64_t seed, draws = 0;
};

} // namespace cucc::runtime
