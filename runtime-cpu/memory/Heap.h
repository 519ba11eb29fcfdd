// An allocator that cuts spans out of segments of huge pages. Free spans are binned by size, so the
// cost of a call does not grow with the number of allocations. The bookkeeping is stored apart from
// the allocated memory, so that a kernel's stray write cannot corrupt it. A Heap is not
// thread-safe, so the caller must hold a lock.
#pragma once

#include "runtime-cpu/memory/Protection.h"

#include <array>
#include <deque>
#include <list>
#include <map>
#include <optional>
#include <set>
#include <unordered_map>
#include <vector>

namespace cucc::runtime {

struct SharedSegment {
  char *start;
  size_t bytes;
  int descriptor;
};

class Heap {
public:
  enum class Visibility { DeviceOnly, Everyone };

  Heap(Visibility visibility, size_t alignment) : visibility(visibility), alignment(alignment) {}

  /// Throws std::bad_alloc. `boundary` is a power of two, for more than the heap's own alignment.
  char *allocate(size_t bytes, size_t boundary = 1);
  /// Returns the allocation's requested size, or 0 if `pointer` is not an allocation.
  size_t free(const void *pointer);
  /// Whether `pointer` lies in one of the heap's segments.
  bool holds(const void *pointer) { return segmentOf(pointer); }

  bool isShared(const void *pointer) { return segmentOf(pointer)->file.isOpen(); }
  /// Moves the segment that holds an allocation into a memory file. Unless the segment is in a file
  /// already, the caller must have stopped the threads that may write to it
  /// (schedule/MovingPages.h).
  SharedSegment share(const void *pointer);

private:
  struct Segment;
  struct Span {
    Segment *segment;
    char *start;
    size_t bytes;
    char *pointer = nullptr; ///< The allocation's address, or null if the span is free.
    size_t requested = 0;
    size_t placeInBin = 0;
  };
  using Spans = std::list<Span>;
  struct Segment {
    Mapping pages;
    Spans spans; ///< Sorted by address.
    File file;
    std::optional<LockedPages> lock;
  };

  /// There are eight bins for each power of two.
  static constexpr size_t kBins = 8 * 64;

  Segment *segmentOf(const void *pointer);
  size_t nextStagger(size_t bytes);
  size_t gapAfter(size_t bytes) const;
  void release(Spans::iterator span);
  Spans::iterator addSegment(size_t bytes);
  void releaseUnusedSegments(size_t keptBytes);
  std::optional<Spans::iterator> findFree(size_t bytes) const;
  void bin(Spans::iterator span);
  void unbin(Spans::iterator span);

  const Visibility visibility;
  const size_t alignment;
  size_t staggered = 0;
  std::map<char *, Segment, std::less<>> segments;
  std::set<Segment *> unusedSegments;
  std::unordered_map<const void *, Spans::iterator> allocated;
  /// While bounds are checked, freed spans wait here, so that a stale pointer does not lead into a
  /// new allocation.
  std::deque<Spans::iterator> quarantine;
  size_t quarantinedBytes = 0;
  std::array<std::vector<Spans::iterator>, kBins> bins;
  std::array<uint64_t, kBins / 64> occupiedBins{};
};

} // namespace cucc::runtime
