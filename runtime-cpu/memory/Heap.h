// A best-fit allocator over segments of huge pages. Its books are kept apart from the memory, so
// that a kernel's stray write cannot corrupt them. It is not synchronised.
#pragma once

#include "runtime-cpu/support/Mapping.h"

#include <map>
#include <set>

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

  /// Throws std::bad_alloc.
  char *allocate(size_t bytes);
  /// Returns the bytes that were asked for, or 0 if `pointer` is not an allocation.
  size_t free(const void *pointer);

  /// Whether `pointer` leads into an allocation.
  bool holds(const void *pointer) const {
    const auto next = spans.upper_bound(pointer);
    return next != spans.begin() &&
           isWithin(pointer, std::prev(next)->second.pointer, std::prev(next)->second.requested);
  }
  bool isShared(const void *pointer) const { return files.contains(segmentOf(pointer).begin()); }
  /// Moves the segment that holds an allocation into a memory file. Nothing may be writing to it.
  SharedSegment share(const void *pointer);

private:
  struct Span {
    size_t bytes;
    size_t requested; ///< 0 if it is free.
    char *pointer;    ///< What allocate() returned.
  };
  using Spans = std::map<char *, Span, std::less<>>;

  const Mapping &segmentOf(const void *pointer) const;
  size_t nextStagger(size_t bytes);
  void addSegment(size_t bytes);
  void mergeWithNextIfFree(Spans::iterator span);
  void releaseUnusedSegments(size_t keptBytes);

  const Visibility visibility;
  const size_t alignment;
  size_t staggered = 0;
  Spans spans;
  std::set<std::pair<size_t, char *>> freeSpans;
  std::map<char *, Mapping, std::less<>> segments;
  std::set<char *> unusedSegments;
  std::map<char *, File> files; ///< Of the shared segments.
};

} // namespace cucc::runtime
