#include "runtime-cpu/memory/Heap.h"

#include "runtime-cpu/device/Observer.h"
#include "runtime-cpu/support/Assert.h"
#include "runtime-cpu/support/Sanitizers.h"
#include "runtime-cpu/support/Settings.h"

#include <algorithm>
#include <bit>

namespace cucc::runtime {

/// Small allocations share segments of this size, which keeps the number of mappings low.
constexpr size_t kSegmentBytes = 32 * kMiB;
/// A segment has this much slack at each end, since a GPU tolerates a read just outside an
/// allocation.
constexpr size_t kSegmentMargin = 16 * kKiB;
/// This much more follows a segment, and no valid program touches it. On a GPU, a read that strays
/// well past a small allocation often lands in a later one, and programs that pass there do that.
constexpr size_t kSegmentTail = 4 * kMiB;

/// Offsets successive allocations differently. If their sizes are powers of two, a[i], b[i] and
/// c[i] would otherwise all compete for one set of the cache.
size_t Heap::nextStagger(size_t bytes) {
  if (bytes < 16 * kKiB)
    return 0;
  // Only a large array can afford an offset of whole pages, which also spreads arrays over the sets
  // of the outer caches.
  constexpr size_t kOffsets = 8;
  const size_t step = bytes < 256 * kKiB ? 512 : 4 * kKiB + 512;
  return staggered++ % kOffsets * step;
}

/// The gap keeps a pointer just past an allocation out of the next allocation, and is
/// AddressSanitizer's red zone.
size_t Heap::gapAfter(size_t bytes) const {
  if (!observerOf(Topic::Bounds))
    return 32;
  // A bad index may miss by a row or by a whole array, so the gap is as wide as memory allows.
  constexpr size_t kFewAllocations = 1024, kWidestGap = 16 * kMiB;
  const size_t narrowest = allocated.size() + quarantine.size() < kFewAllocations ? 64 * kKiB : 256;
  return std::clamp(bytes, narrowest, kWidestGap);
}

char *Heap::allocate(size_t bytes, size_t boundary) {
  const size_t stagger = nextStagger(bytes);
  const size_t padding = boundary > alignment ? boundary - alignment : 0;
  const size_t needed = alignUp(stagger + padding + bytes + gapAfter(bytes), alignment);
  const std::optional<Spans::iterator> found = findFree(needed);
  const auto span = found ? *found : addSegment(needed);
  unbin(span);
  if (span->bytes > needed)
    bin(span->segment->spans.insert(std::next(span),
                                    {span->segment, span->start + needed, span->bytes - needed}));
  char *const earliest = span->start + stagger;
  char *const pointer = earliest + -reinterpret_cast<uintptr_t>(earliest) % boundary;
  *span = {span->segment, span->start, needed, pointer, bytes};
  allocated.emplace(span->pointer, span);
  unusedSegments.erase(span->segment);
  setPoisoned(span->pointer, bytes, false);
  return span->pointer;
}

size_t Heap::free(const void *pointer) {
  const auto found = allocated.extract(pointer);
  if (!found)
    return 0;
  const auto span = found.mapped();
  const size_t requested = span->requested;
  setPoisoned(span->pointer, requested, true);
  if (!observerOf(Topic::Bounds)) {
    release(span);
    return requested;
  }
  constexpr size_t kMostQuarantined = 256 * kMiB;
  quarantine.push_back(span);
  quarantinedBytes += span->bytes;
  while (quarantinedBytes > kMostQuarantined && quarantine.size() > 1) {
    quarantinedBytes -= quarantine.front()->bytes;
    release(quarantine.front());
    quarantine.pop_front();
  }
  return requested;
}

void Heap::release(Spans::iterator span) {
  span->pointer = nullptr;
  Spans &spans = span->segment->spans;
  for (const auto neighbour :
       {span == spans.begin() ? spans.end() : std::prev(span), std::next(span)})
    if (neighbour != spans.end() && !neighbour->pointer) {
      unbin(neighbour);
      span->start = std::min(span->start, neighbour->start);
      span->bytes += neighbour->bytes;
      spans.erase(neighbour);
    }
  bin(span);
  if (spans.size() == 1) {
    unusedSegments.insert(span->segment);
    // Faulting in fresh pages costs far more than a small kernel, so some unused segments are kept
    // for programs that allocate in a loop.
    releaseUnusedSegments(std::min(settings().hostMemory / 16, 1024 * kMiB));
  }
}

Heap::Segment *Heap::segmentOf(const void *pointer) {
  auto *entry = entryAtOrBefore(segments, pointer);
  return entry && entry->second.pages.contains(pointer) ? &entry->second : nullptr;
}

SharedSegment Heap::share(const void *pointer) {
  Segment *segment = segmentOf(pointer);
  CUCC_ASSERT(segment, "only memory of the heap is shared");
  auto &[pages, spans, file, lock] = *segment;
  if (!file.isOpen()) {
    File created = File::inMemory(pages.size());
    Mapping copy(pages.size());
    created.mapAt(copy.begin(), copy.size());
    const DeviceAccess access;
    mprotect(pages.begin(), pages.size(), PROT_READ);
    for (const Span &span : spans)
      if (span.pointer)
        std::copy_n(span.pointer, span.requested, copy.begin() + (span.pointer - pages.begin()));
    created.mapAt(pages.begin(), pages.size());
    reserveForDevice(pages.begin(), pages.size());
    file = std::move(created);
  }
  return {pages.begin(), pages.size(), file.get()};
}

Heap::Spans::iterator Heap::addSegment(size_t bytes) {
  const size_t usable =
      std::max(alignUp(bytes + 2 * kSegmentMargin + 64 * kKiB, kHugePage), kSegmentBytes);
  const size_t size = usable + kSegmentTail;
  // None of the unused segments was large enough, so they only waste memory.
  releaseUnusedSegments(0);
  Mapping pages(size, kHugePage);
  char *const start = pages.begin();
  if (visibility == Visibility::DeviceOnly)
    reserveForDevice(start, size);
  madvise(start, size, MADV_HUGEPAGE);
  setPoisoned(start, size, true);
  Segment &segment = segments.try_emplace(start).first->second;
  segment.pages = std::move(pages);
  if (visibility == Visibility::DeviceOnly && locksDevicePages)
    segment.lock.emplace(start, size);
  segment.spans.push_back({&segment, start + kSegmentMargin, usable - 2 * kSegmentMargin});
  bin(segment.spans.begin());
  return segment.spans.begin();
}

void Heap::releaseUnusedSegments(size_t keptBytes) {
  std::erase_if(unusedSegments, [&](Segment *segment) {
    const Mapping &pages = segment->pages;
    if (pages.size() <= keptBytes) {
      keptBytes -= pages.size();
      return false;
    }
    setPoisoned(pages.begin(), pages.size(), false);
    unbin(segment->spans.begin());
    segments.erase(pages.begin());
    return true;
  });
}

/// A size's bin is given by its power of two, and by its three bits below the highest.
static size_t binFor(size_t bytes) {
  const int shift = std::bit_width(bytes) - 4;
  return 8 * shift + (bytes >> shift) % 8;
}

std::optional<Heap::Spans::iterator> Heap::findFree(size_t bytes) const {
  // A span in the size's own bin may be too small, but any span in a later bin is large enough.
  constexpr size_t kMostTries = 8; // Keeps the time of a search constant.
  size_t index = binFor(bytes);
  const std::vector<Spans::iterator> &own = bins[index++];
  for (size_t tries = 1; tries <= std::min(own.size(), kMostTries); ++tries)
    if (const auto span = own[own.size() - tries]; span->bytes >= bytes)
      return span;
  for (; index < kBins; index = alignUp(index + 1, 64))
    if (const uint64_t later = occupiedBins[index / 64] >> index % 64)
      return bins[index + std::countr_zero(later)].back();
  return std::nullopt;
}

void Heap::bin(Spans::iterator span) {
  const size_t index = binFor(span->bytes);
  span->placeInBin = bins[index].size();
  bins[index].push_back(span);
  occupiedBins[index / 64] |= uint64_t(1) << index % 64;
}

void Heap::unbin(Spans::iterator span) {
  const size_t index = binFor(span->bytes);
  std::vector<Spans::iterator> &spans = bins[index];
  spans.back()->placeInBin = span->placeInBin;
  spans[span->placeInBin] = spans.back();
  spans.pop_back();
  if (spans.empty())
    occupiedBins[index / 64] &= ~(uint64_t(1) << index % 64);
}

} // namespace cucc::runtime
