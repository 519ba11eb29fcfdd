// Hints about managed memory. No page ever has to move, so they are only checked and remembered.
#include "runtime-cpu/api/entry/Entry.h"

#include "runtime-cpu/device/Device.h"
#include "runtime-cpu/graph/Capture.h"
#include "runtime-cpu/memory/Allocations.h"

using namespace cucc::runtime;

namespace {

struct Hints {
  bool readMostly = false;
  int preferred = cudaInvalidDeviceId, prefetched = cudaInvalidDeviceId;
  std::set<int> accessedBy;
};

Allocation requireManaged(const void *pointer, size_t bytes) {
  const std::optional<Allocation> allocation = findAllocation(pointer);
  require(allocation && allocation->kind == MemoryKind::Managed,
          "the pointer is not in managed memory");
  require(std::cmp_less_equal(bytes, allocation->end() - static_cast<const char *>(pointer)),
          "the range runs past the end of its allocation");
  return *allocation;
}

struct HintsOfAllocation {
  uint64_t id = 0;
  std::map<size_t, Hints> pieces; ///< Keyed by the offset at which each piece starts.
};

/// Calls `visit` on the hints of each piece of a range, first splitting pieces at the range's ends.
void visitHints(const void *pointer, size_t bytes, const std::function<void(Hints &)> &visit) {
  require(bytes, "the range must not be empty");
  const Allocation allocation = requireManaged(pointer, bytes);
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  auto &[id, pieces] = immortal<std::map<const void *, HintsOfAllocation>>()[allocation.base];
  // Discard the hints of an earlier allocation at this address.
  if (std::exchange(id, allocation.id) != allocation.id)
    pieces = {{0, Hints()}};
  const auto splitAt = [&](size_t offset) {
    return pieces.emplace(offset, std::prev(pieces.upper_bound(offset))->second).first;
  };
  const size_t offset = static_cast<const char *>(pointer) - allocation.base;
  for (auto piece = splitAt(offset), end = splitAt(offset + bytes); piece != end; ++piece)
    visit(piece->second);
}

int deviceIdOf(cudaMemLocation location) {
  requireBetween(location.type, cudaMemLocationTypeDevice, cudaMemLocationTypeHostNumaCurrent,
                 "type of location");
  if (location.type != cudaMemLocationTypeDevice)
    return cudaCpuDeviceId;
  checkDevice(location.id);
  return location.id;
}

void notePrefetch(const void *pointer, size_t bytes, cudaMemLocation location) {
  visitHints(pointer, bytes,
             [device = deviceIdOf(location)](Hints &hints) { hints.prefetched = device; });
}

cudaMemLocationType locationTypeOf(int device) {
  return device == cudaInvalidDeviceId ? cudaMemLocationTypeInvalid
         : device == cudaCpuDeviceId   ? cudaMemLocationTypeHost
                                       : cudaMemLocationTypeDevice;
}

/// The hints that hold for the whole of a range.
Hints commonHints(const void *pointer, size_t bytes) {
  std::optional<Hints> common;
  visitHints(pointer, bytes, [&](const Hints &hints) {
    if (!common)
      common = hints;
    common->readMostly &= hints.readMostly;
    for (int Hints::*location : {&Hints::preferred, &Hints::prefetched})
      if (*common.*location != hints.*location)
        *common.*location = cudaInvalidDeviceId;
    std::erase_if(common->accessedBy,
                  [&](int device) { return !hints.accessedBy.contains(device); });
  });
  return *common;
}

void readAttribute(void *value, size_t valueBytes, cudaMemRangeAttribute attribute,
                   const Hints &hints) {
  require(value && valueBytes && valueBytes % sizeof(int) == 0,
          "the place for a value must be an array of int");
  requireBetween(attribute, cudaMemRangeAttributeReadMostly,
                 cudaMemRangeAttributeLastPrefetchLocationId, "attribute of a range");
  const std::span results(static_cast<int *>(value), valueBytes / sizeof(int));
  if (attribute == cudaMemRangeAttributeAccessedBy) {
    std::ranges::fill(results, cudaInvalidDeviceId);
    std::copy_n(hints.accessedBy.begin(), std::min(results.size(), hints.accessedBy.size()),
                results.begin());
    return;
  }
  require(results.size() == 1, "this attribute has exactly 4 bytes");
  // These are in the order of cudaMemRangeAttribute.
  const int values[] = {hints.readMostly,
                        hints.preferred,
                        0,
                        hints.prefetched,
                        locationTypeOf(hints.preferred),
                        hints.preferred,
                        locationTypeOf(hints.prefetched),
                        hints.prefetched};
  results[0] = values[attribute - cudaMemRangeAttributeReadMostly];
}

void prefetch(const void *pointer, size_t bytes, cudaMemLocation location, unsigned flags,
              Stream &stream) {
  Capture::forbidUseOf(stream);
  requireNoFlags(flags);
  notePrefetch(pointer, bytes, location);
}

/// Discarded memory may hold any value, so this checks its arguments and leaves the contents alone.
void discardBatch(void **pointers, size_t *bytes, size_t count, uint64_t flags, Stream &stream) {
  require(stream.role != Stream::Role::Legacy, "a batch cannot use the legacy default stream");
  require(pointers && bytes && count, "the arrays of ranges must not be null or empty");
  requireNoFlags(flags);
  for (size_t i = 0; i < count; ++i)
    requireManaged(pointers[i], bytes[i]);
}

/// Location k applies to the ranges from `firstRanges[k]` up to, but excluding, `firstRanges[k +
/// 1]`.
void prefetchBatch(void **pointers, size_t *bytes, size_t count, cudaMemLocation *locations,
                   size_t *firstRanges, size_t locationCount, uint64_t flags, Stream &stream) {
  discardBatch(pointers, bytes, count, flags, stream);
  const std::span starts = spanOf(firstRanges, locationCount);
  require(locations && locationCount, "the array of locations must not be null or empty");
  require(starts.front() == 0 && starts.back() < count &&
              std::ranges::adjacent_find(starts, std::greater_equal()) == starts.end(),
          "the locations' first ranges must start at 0, increase, and lie within the batch");
  for (size_t i = 0; i < count; ++i) {
    const size_t location = std::ranges::upper_bound(starts, i) - starts.begin() - 1;
    notePrefetch(pointers[i], bytes[i], locations[location]);
  }
}

void advise(Context &, const void *pointer, size_t bytes, cudaMemoryAdvise advice,
            cudaMemLocation location) {
  Capture::forbidUnsafeCall();
  requireBetween(advice, cudaMemAdviseSetReadMostly, cudaMemAdviseUnsetAccessedBy, "advice");
  visitHints(pointer, bytes, [&](Hints &hints) {
    if (advice <= cudaMemAdviseUnsetReadMostly)
      hints.readMostly = advice == cudaMemAdviseSetReadMostly;
    else if (advice <= cudaMemAdviseUnsetPreferredLocation)
      hints.preferred =
          advice == cudaMemAdviseSetPreferredLocation ? deviceIdOf(location) : cudaInvalidDeviceId;
    else if (advice == cudaMemAdviseSetAccessedBy)
      hints.accessedBy.insert(deviceIdOf(location));
    else
      hints.accessedBy.erase(deviceIdOf(location));
  });
}

void getAttributes(Context &, void **values, size_t *valueBytes, cudaMemRangeAttribute *attributes,
                   size_t count, const void *pointer, size_t bytes) {
  require(values && valueBytes && attributes && count, "the arrays must not be null or empty");
  const Hints hints = commonHints(pointer, bytes);
  for (size_t i = 0; i < count; ++i)
    readAttribute(values[i], valueBytes[i], attributes[i], hints);
}

void getAttribute(Context &, void *value, size_t valueBytes, cudaMemRangeAttribute attribute,
                  const void *pointer, size_t bytes) {
  readAttribute(value, valueBytes, attribute, commonHints(pointer, bytes));
}

void attachToStream(Stream &stream, void *pointer, size_t bytes, unsigned flags) {
  Capture::forbidUseOf(stream);
  Capture::forbidUnsafeCall();
  require(flags == cudaMemAttachGlobal || flags == cudaMemAttachHost ||
              flags == cudaMemAttachSingle,
          "the flags must be one of the three kinds of attachment");
  require(flags != cudaMemAttachSingle || stream.role != Stream::Role::Legacy,
          "memory cannot be attached to the legacy default stream alone");
  requireManaged(pointer, bytes);
}

} // namespace

CUCC_SHARED_TWINS(cudaMemPrefetchAsync, cuMemPrefetchAsync, ptsz, 12020, prefetch)
CUCC_SHARED_TWINS(cudaMemDiscardBatchAsync, cuMemDiscardBatchAsync, ptsz, 13000, discardBatch)
CUCC_SHARED_TWINS(cudaMemPrefetchBatchAsync, cuMemPrefetchBatchAsync, ptsz, 13000, prefetchBatch)
CUCC_SHARED_TWINS(cudaMemDiscardAndPrefetchBatchAsync, cuMemDiscardAndPrefetchBatchAsync, ptsz,
                  13000, prefetchBatch)
CUCC_SHARED(cudaMemAdvise, cuMemAdvise, 12020, advise)
CUCC_SHARED(cudaMemRangeGetAttributes, cuMemRangeGetAttributes, 8000, getAttributes)
CUCC_SHARED(cudaMemRangeGetAttribute, cuMemRangeGetAttribute, 8000, getAttribute)
CUCC_SHARED_TWINS(cudaStreamAttachMemAsync, cuStreamAttachMemAsync, ptsz, 6000, attachToStream)
