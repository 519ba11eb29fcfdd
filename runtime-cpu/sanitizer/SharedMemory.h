// The record of a block's shared memory: where its variables lie, what has been written, and the
// last accesses to each word, from which races are found.
#pragma once

#include "runtime-cpu/sanitizer/Ordering.h"
#include "runtime-cpu/sanitizer/Reports.h"
#include "runtime-cpu/support/Mapping.h"

#include <set>
#include <unordered_map>

namespace cucc::runtime::sanitizer {

/// An access, packed as its time, site, thread and mode, so that a later access is a greater
/// number.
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
  bool isOfSameThread(Stamp other) const { return Stamp{bits ^ other.bits}.rank() == 0; }
  bool isOfSameWarp(Stamp other) const { return Stamp{bits ^ other.bits}.rank() < abi::kWarpSize; }

  uint64_t bits = 0;
};

class SharedMemory {
public:
  struct Contents {
    bool isUnwritten = false;  ///< At least one byte was never written.
    checks::Origin origin = 0; ///< The origin of an undefined value that was stored there.
    uint32_t definedParts = 0; ///< See checks::Permit.
  };

  SharedMemory(abi::Block &block, Ordering &ordering) : block(block), ordering(ordering) {}

  void startBlock();
  /// Prepares for a restart of the clock. The time of each last write becomes 1 if the running
  /// block made the write, and otherwise 0. All other accesses are forgotten.
  void forgetTimes();
  char *place(const checks::Variable &variable);
  bool isInVariable(uint32_t offset, size_t bytes) const;
  void explainAddress(Report &report, const char *address, size_t bytes) const;

  /// The fast path for whole words. It records a read of words that were written before the last
  /// barrier, or a write that is the first access since that barrier. For any other access it
  /// returns false and records nothing.
  template <bool kWrites, size_t kBytes>
  [[gnu::always_inline]] bool recordIfPlain(size_t offset, const checks::Site &site,
                                            uint32_t rank) {
    const std::span<Cell, kBytes / kWord> words(cells(wordCells) + offset / kWord, kBytes / kWord);
    const uint64_t epochStart = Stamp::at(ordering.epochStart).bits;
    const uint64_t oldest =
        kWrites && site.flags & checks::kInVariable ? 0 : Stamp::at(blockStart).bits;
    for (const Cell &word : words)
      if (word.writes.last.bits - oldest >= epochStart - oldest ||
          (kWrites ? word.reads.last.bits >= epochStart || word.splitIn == blockNumber
                   : word.origin != 0))
        return false;
    if (pending.bytes) [[unlikely]]
      return false;
    const Stamp stamp = Stamp::at(ordering.now, site.id, rank);
    for (Cell &word : words)
      if (kWrites) {
        word.writes.last = stamp;
        word.origin = 0;
      } else {
        word.reads.add(stamp, epochStart);
      }
    ordering.anyAccess = true;
    return true;
  }
  /// Records any access, reports its races, and returns the state of the bytes before the access.
  Contents record(uint32_t offset, size_t bytes, Stamp stamp, bool writes);
  void markUndefined(uint32_t offset, size_t bytes, checks::Origin origin);
  /// Notes that the last access has defined only the bits in the mask `bits`. A byte that was
  /// undefined stays undefined until all its bits have been defined.
  void defineBits(uint32_t offset, size_t bytes, uint64_t bits, checks::Origin origin);
  /// Reports the races of the last write, unless it turns out to have changed nothing.
  void reportPending();
  bool hasRaced(const checks::Site *site) const { return racingSites.contains(site); }

private:
  static constexpr uint32_t kWord = 4;

  /// Only two accesses to a cell are kept: the last, and one by another thread, in another warp if
  /// possible.
  struct History {
    void add(Stamp stamp, uint64_t epochStart) {
      if (last.bits >= epochStart &&
          (!last.isOfSameWarp(stamp) ||
           (!last.isOfSameThread(stamp) && (other.bits < epochStart || other.isOfSameWarp(stamp)))))
        other = last;
      last = stamp;
    }

    Stamp last, other;
  };
  struct Cell {
    History writes, reads;
    checks::Origin origin;
    /// The number of the last block that accessed only part of this word. For that block, the word
    /// is tracked byte by byte in `byteCells`.
    uint32_t splitIn;
  };
  struct Race {
    Stamp earlier, later;
    uint32_t offset = 0;
    bool earlierWrites = false, laterWrites = false;
    enum Severity { kNone, kWarning, kError } severity = kNone;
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
  /// A mask of the bytes that the last access found to be defined. It is valid only for an access
  /// of at most checks::kParts bytes.
  uint32_t lastDefinedBytes = 0;
  /// For each byte that is only partly defined, a mask of its defined bits.
  std::unordered_map<uint32_t, uint8_t> definedBits;
  checks::Variable dynamic{"", nullptr, 0, checks::Space::Shared};
  std::vector<Placed> variables; ///< The dynamic shared memory comes first.
  uint32_t end = 0, furthestEnd = 0;
  std::set<const checks::Site *> racingSites;
};

} // namespace cucc::runtime::sanitizer
