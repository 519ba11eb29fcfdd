// The record of a block's shared memory: where its variables lie, what has been written, and the
// last accesses to each word, from which races are found.
#pragma once

#include "runtime-cpu/sanitizer/Ordering.h"
#include "runtime-cpu/sanitizer/Reports.h"
#include "runtime-cpu/support/Mapping.h"

#include <set>

namespace cucc::runtime::sanitizer {

/// An access, as its time, site, thread and mode. A later one is a greater number.
struct Stamp {
  enum Mode : uint64_t { kPlain, kVolatile, kAtomic };
  static constexpr int kRankShift = 2, kSiteShift = 12, kTimeShift = 36;
  static constexpr Time kLatest = (1 << (64 - kTimeShift)) - 1;

  static Stamp at(Time time, uint64_t site = 0, uint32_t rank = 0, Mode mode = kPlain) {
    return {uint64_t(time) << kTimeShift | site << kSiteShift | rank << kRankShift | mode};
  }
  Time time() const { return bits >> kTimeShift; }
  uint32_t site() const { return bits % (uint64_t(1) << kTimeShift) >> kSiteShift; }
  uint32_t rank() const { return bits % (1 << kSiteShift) >> kRankShift; }
  Mode mode() const { return Mode(bits % (1 << kRankShift)); }

  uint64_t bits = 0;
};

class SharedMemory {
public:
  struct Contents {
    bool isUnwritten = false;  ///< In part, at least.
    checks::Origin origin = 0; ///< Of an undefined value that was stored there.
    uint32_t definedParts = 0; ///< See checks::Permit.
  };

  SharedMemory(abi::Block &block, Ordering &ordering) : block(block), ordering(ordering) {}

  void startBlock();
  /// Brings every time that is recorded down to 1 if it lies in this block, and 0 if not.
  void forgetTimes();
  char *place(const checks::Variable &variable);
  bool isInVariable(uint32_t offset, size_t bytes) const;
  void explainAddress(Report &report, const char *address, size_t bytes) const;

  /// Records the access, if it is to whole words that were written before the last barrier and, for
  /// a write, not read since. Most are.
  template <bool kWrites> bool recordIfPlain(uint32_t offset, size_t bytes, Stamp stamp) {
    if ((offset | bytes) % kWord || bytes - 1 >= 16 || pending.bytes)
      return false;
    Cell *const first = cells(wordCells) + offset / kWord, *const last = first + bytes / kWord;
    const Time epochStart = ordering.epochStart;
    for (const Cell *cell = first; cell != last; ++cell)
      if (cell->writes.last.time() - blockStart >= epochStart - blockStart || cell->origin ||
          (kWrites && cell->reads.last.time() >= epochStart))
        return false;
    for (Cell *cell = first; cell != last; ++cell)
      (kWrites ? cell->writes : cell->reads).add(stamp, epochStart);
    ordering.anyAccess = true;
    return true;
  }
  /// Records any access, reports its races, and says what was there before.
  Contents record(uint32_t offset, size_t bytes, Stamp stamp, bool writes);
  void markUndefined(uint32_t offset, size_t bytes, checks::Origin origin);
  /// Reports the races of the last write, unless it turns out to have changed nothing.
  void settle();
  bool hasRaced(const checks::Site *site) const { return racingSites.contains(site); }

private:
  static constexpr uint32_t kWord = 4;

  /// Two accesses stand for all: the last, and one by another thread, in another warp if possible.
  struct History {
    void add(Stamp stamp, Time epochStart) {
      const uint32_t rank = stamp.rank();
      if (last.rank() != rank && last.time() >= epochStart &&
          (!Ordering::isSameWarp(last.rank(), rank) || other.time() < epochStart ||
           Ordering::isSameWarp(other.rank(), rank)))
        other = last;
      last = stamp;
    }

    Stamp last, other;
  };
  struct Cell {
    History writes, reads;
    checks::Origin origin;
    /// The block in which this word's bytes got cells of their own.
    uint32_t splitIn;
  };
  struct Race {
    Stamp earlier, later;
    uint32_t offset = 0;
    bool earlierWrites = false, laterWrites = false;
    enum Gravity { kNone, kWarning, kError } gravity = kNone;
  };
  struct PendingWrite {
    uint32_t offset = 0, bytes = 0;
    std::vector<char> before;
    Race withWrite, withRead;
  };
  struct Placed {
    const checks::Variable *variable;
    uint32_t offset;
  };

  static Cell *cells(const Mapping &pages) { return reinterpret_cast<Cell *>(pages.begin()); }
  /// Calls `visit(cell, offset, bytes)` for the cells that cover exactly these bytes.
  template <class Visitor> void forEachCell(uint32_t offset, size_t bytes, Visitor visit);
  void findRace(Race &worst, const History &history, uint32_t offset) const;
  void reportRace(const Race &race);

  abi::Block &block;
  Ordering &ordering;
  Time blockStart = 1;
  uint32_t blockNumber = 0;
  const Mapping wordCells{sizeof(Cell) * (abi::kSharedArenaBytes / kWord + kWord)},
      byteCells{sizeof(Cell) * abi::kSharedArenaBytes};
  PendingWrite pending;
  checks::Variable dynamic{"", nullptr, 0, checks::Space::Shared};
  std::vector<Placed> variables; ///< The dynamic memory first.
  uint32_t end = 0, furthestEnd = 0;
  std::set<const checks::Site *> racingSites;
};

} // namespace cucc::runtime::sanitizer
