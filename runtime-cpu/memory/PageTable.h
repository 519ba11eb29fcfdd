// Finds the range that holds an address, in a time that does not depend on the number of ranges.
//
// It is a radix tree, in which each level divides a slot of the level above into 16. A range is
// listed at the finest level at which it touches only a few slots, so each slot lists only a few
// ranges. Levels are never freed, as they take little memory compared with the ranges that needed
// them.
#pragma once

#include "runtime-cpu/support/Mapping.h"

#include <array>
#include <memory>
#include <vector>

namespace cucc::runtime {

/// A `Range` has a `base` and `bytes`. The table does not own the ranges, and is not synchronised.
template <class Range> class PageTable {
public:
  void add(Range &range) {
    forEachSlotOf(range, [&](Slot &slot) { slot.ranges.push_back(&range); });
  }
  void remove(const Range &range) {
    forEachSlotOf(range, [&](Slot &slot) { std::erase(slot.ranges, &range); });
  }

  /// An empty range is found only by its base.
  Range *find(const void *pointer) const {
    const auto address = reinterpret_cast<uintptr_t>(pointer);
    unsigned shift = kTopShift;
    for (const Level *level = &top; level; shift -= kLevelBits) {
      const Slot &slot = (*level)[(address >> shift) % kSlots];
      for (Range *range : slot.ranges)
        if (isWithin(pointer, range->base, extentOf(*range)))
          return range;
      level = slot.finer.get();
    }
    return nullptr;
  }

  bool anyOverlaps(const Range &range) const { return anyOverlaps(range, top, 0, kTopShift); }

private:
  static constexpr unsigned kLevelBits = 4, kSlots = 1 << kLevelBits;
  /// The top level covers 47 bits. Higher addresses share its slots.
  static constexpr unsigned kTopShift = 43, kBottomShift = 11;

  struct Slot {
    std::vector<Range *> ranges;
    std::unique_ptr<std::array<Slot, kSlots>> finer;
  };
  using Level = std::array<Slot, kSlots>;

  static size_t extentOf(const Range &range) { return std::max<size_t>(range.bytes, 1); }
  static uintptr_t first(const Range &range) { return reinterpret_cast<uintptr_t>(range.base); }
  static uintptr_t last(const Range &range) { return first(range) + extentOf(range) - 1; }

  template <class Visitor> void forEachSlotOf(const Range &range, Visitor visit) {
    unsigned shift = kBottomShift;
    while (shift < kTopShift && range.bytes >> shift >= 4)
      shift += kLevelBits;
    for (uintptr_t page = first(range) >> shift; page <= last(range) >> shift; ++page) {
      Level *level = &top;
      for (unsigned above = kTopShift - shift; above; above -= kLevelBits) {
        std::unique_ptr<Level> &finer = (*level)[(page >> above) % kSlots].finer;
        if (!finer)
          finer = std::make_unique<Level>();
        level = finer.get();
      }
      visit((*level)[page % kSlots]);
    }
  }

  /// `level` divides the slot that starts at `start`.
  static bool anyOverlaps(const Range &range, const Level &level, uintptr_t start, unsigned shift) {
    const uintptr_t lastPage = shift == kTopShift ? UINTPTR_MAX : (start >> shift) + kSlots - 1;
    for (uintptr_t page = std::max(first(range), start) >> shift;
         page <= std::min(last(range) >> shift, lastPage); ++page) {
      const Slot &slot = level[page % kSlots];
      for (const Range *other : slot.ranges)
        if (first(*other) <= last(range) && first(range) <= last(*other))
          return true;
      if (slot.finer && anyOverlaps(range, *slot.finer, page << shift, shift - kLevelBits))
        return true;
    }
    return false;
  }

  Level top;
};

} // namespace cucc::runtime
