#include "runtime-cpu/memory/Heap.h"

#include "runtime-cpu/memory/Protection.h"
#include "runtime-cpu/support/Sanitizers.h"
#include "runtime-cpu/support/Settings.h"

#include <algorithm>

namespace cucc::runtime {

constexpr size_t kSegmentBytes = 32 * kMiB;
/// Kernels that read a little past an allocation get away with it on a GPU.
constexpr size_t kSegmentMargin = 16 * kKiB;

/// Arrays whose sizes are powers of two would otherwise share cache sets, element for element.
size_t Heap::nextStagger(size_t bytes) {
  if (bytes < 16 * kKiB)
    return 0;
  return staggered++ % 8 * (bytes < 256 * kKiB ? 512 : 4 * kKiB + 512);
}

char *Heap::allocate(size_t bytes) {
  // A pointer just outside an allocation is then in no other, and AddressSanitizer has a red zone.
  constexpr size_t kGap = 32;
  const size_t stagger = nextStagger(bytes);
  const size_t needed = alignUp(stagger + bytes + kGap, alignment);
  auto best = freeSpans.lower_bound({needed, nullptr});
  if (best == freeSpans.end()) {
    addSegment(needed);
    best = freeSpans.lower_bound({needed, nullptr});
  }
  auto node = freeSpans.extract(best);
  const auto [available, start] = node.value();
  const auto span = spans.find(start);
  span->second = {needed, bytes, start + stagger};
  if (available > needed) {
    spans.emplace_hint(std::next(span), start + needed, Span{available - needed, 0, nullptr});
    node.value() = {available - needed, start + needed};
    freeSpans.insert(std::move(node));
  }
  unusedSegments.erase(start - kSegmentMargin);
  setPoisoned(start + stagger, bytes, false);
  return start + stagger;
}

size_t Heap::free(const void *pointer) {
  const auto next = spans.upper_bound(pointer);
  if (next == spans.begin() || std::prev(next)->second.pointer != pointer)
    return 0;
  const auto span = std::prev(next);
  const size_t requested = std::exchange(span->second.requested, 0);
  setPoisoned(std::exchange(span->second.pointer, nullptr), requested, true);
  freeSpans.emplace(span->second.bytes, span->first);
  mergeWithNextIfFree(span);
  if (span != spans.begin())
    mergeWithNextIfFree(std::prev(span));

  const Mapping &segment = segmentOf(pointer);
  const Span &first = spans.at(segment.begin() + kSegmentMargin);
  if (!first.requested && first.bytes == segment.size() - 2 * kSegmentMargin) {
    unusedSegments.insert(segment.begin());
    // Fresh pages cost far more than a small kernel, so programs that allocate in a loop keep them.
    releaseUnusedSegments(std::min(settings().hostMemory / 16, 1024 * kMiB));
  }
  return requested;
}

const Mapping &Heap::segmentOf(const void *pointer) const {
  return std::prev(segments.upper_bound(pointer))->second;
}

SharedSegment Heap::share(const void *pointer) {
  const Mapping &segment = segmentOf(pointer);
  if (!isShared(pointer)) {
    File file = File::inMemory(segment.size());
    Mapping copy(segment.size());
    file.mapAt(copy.begin(), copy.size());
    const DeviceAccess access;
    for (auto span = spans.lower_bound(segment.begin());
         span != spans.end() && segment.contains(span->first); ++span)
      if (const auto &[bytes, requested, start] = span->second; requested)
        std::copy_n(start, requested, copy.begin() + (start - segment.begin()));
    file.mapAt(segment.begin(), segment.size());
    reserveForDevice(segment.begin(), segment.size());
    files.emplace(segment.begin(), std::move(file));
  }
  return {segment.begin(), segment.size(), files.at(segment.begin()).get()};
}

void Heap::addSegment(size_t bytes) {
  const size_t size =
      std::max(alignUp(bytes + 2 * kSegmentMargin + 64 * kKiB, kHugePage), kSegmentBytes);
  // None of them was large enough.
  releaseUnusedSegments(0);
  Mapping segment(size, kHugePage);
  if (visibility == Visibility::DeviceOnly)
    reserveForDevice(segment.begin(), size);
  madvise(segment.begin(), size, MADV_HUGEPAGE);
  setPoisoned(segment.begin(), size, true);
  spans.emplace(segment.begin() + kSegmentMargin, Span{size - 2 * kSegmentMargin, 0, nullptr});
  freeSpans.emplace(size - 2 * kSegmentMargin, segment.begin() + kSegmentMargin);
  segments.emplace(segment.begin(), std::move(segment));
}

void Heap::mergeWithNextIfFree(Spans::iterator span) {
  const auto next = std::next(span);
  if (next == spans.end() || span->second.requested || next->second.requested ||
      span->first + span->second.bytes != next->first)
    return;
  freeSpans.erase({next->second.bytes, next->first});
  auto node = freeSpans.extract({span->second.bytes, span->first});
  node.value().first = span->second.bytes += next->second.bytes;
  freeSpans.insert(std::move(node));
  spans.erase(next);
}

void Heap::releaseUnusedSegments(size_t keptBytes) {
  std::erase_if(unusedSegments, [&](char *start) {
    const size_t size = segments.at(start).size();
    if (size <= keptBytes) {
      keptBytes -= size;
      return false;
    }
    setPoisoned(start, size, false);
    freeSpans.erase({size - 2 * kSegmentMargin, start + kSegmentMargin});
    spans.erase(start + kSegmentMargin);
    segments.erase(start);
    files.erase(start);
    return true;
  });
}

} // namespace cucc::runtime
