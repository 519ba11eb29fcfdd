// The blocks of a grid that one OS thread may still start.
//
// Blocks are normally taken in batches, from the thread's own part of the grid. A parked block may
// be waiting for any other block. So once a block has been parked, blocks are taken one at a time,
// lowest index first, as on a GPU.
#pragma once

#include "runtime-cpu/schedule/Team.h"

#include <mutex>

namespace cucc::runtime {

class Backlog {
public:
  /// `later` holds the grid's blocks that are not among `chunks`. `mutex` guards it.
  Backlog(Chunks &chunks, Range &later, SpinLock &mutex)
      : chunks(chunks), later(later), mutex(mutex) {}

  /// Returns an empty range when no block is left.
  Range next(uint64_t least, uint64_t most) {
    if (!hasParked) [[likely]]
      return chunks.next(least, most);
    if (const Range block = chunks.lowest(returned ? returned.begin : UINT64_MAX))
      return block;
    const std::lock_guard lock(mutex);
    return (returned ? returned : later).take(1);
  }

  /// `rest` is the part of the parked block's batch that has not started.
  void noteParked(Range rest) {
    hasParked = true;
    if (rest)
      returned = rest;
  }

  /// Whether the backlog holds blocks that no other thread can start.
  bool hasOwn() const { return bool(returned); }
  bool isEmpty() const {
    if (returned || chunks.unclaimed())
      return false;
    const std::lock_guard lock(mutex);
    return !later;
  }

private:
  Chunks &chunks;
  Range &later;
  SpinLock &mutex;
  Range returned;
  bool hasParked = false;
};

} // namespace cucc::runtime
