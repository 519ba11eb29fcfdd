// CUCC_SCHEDULE=shuffle: the seeded choices that put work in other orders. None of them picks what
// would have come first anyway, since the usual schedule has tried that.
#pragma once

#include <cstdint>
#include <optional>

namespace cucc::runtime {

class Dice {
public:
  /// The next in a sequence that only the seed decides. Nothing unless the schedule is shuffled.
  static std::optional<Dice> next();

  /// Independent dice for each `index`, however often these have been thrown.
  Dice branch(uint64_t index) const { return Dice(Dice(seed + index).draw()); }

  /// Below `count`, and not 0 if there is a choice.
  uint64_t later(uint64_t count) { return count > 1 ? 1 + draw() % (count - 1) : 0; }
  /// One of the bits of `set`, and not its lowest if there is a choice.
  unsigned laterBit(uint32_t set);
  /// Where `index` goes in an order that mixes each run of `window` numbers below `count`.
  uint64_t permute(uint64_t index, uint64_t count, uint64_t window) const;

private:
  explicit Dice(uint64_t seed) : seed(seed) {}
  uint64_t draw();

  uint64_t seed, draws = 0;
};

} // namespace cucc::runtime
