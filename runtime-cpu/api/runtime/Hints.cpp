// Hints about managed memory. No page ever has to move, so they are only checked and remembered.
#include "runtime-cpu/api/Entry.h"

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
  require(allocation && allocation->kind == MemoryKind::Managed &&
          std::cmp_less_equal(bytes, allocation->end() - static_cast<const char *>(pointer)));
  return *allocation;
}

class HintsOfRanges {
public:
  /// Visits the hints of each piece of a range.
  template <class Visitor> void forEach(const void *pointer, size_t bytes, Visitor visit) {
    require(bytes);
    const Allocation allocation = requireManaged(pointer, bytes);
    const std::lock_guard lock(mutex);
    auto &[id, pieces] = byBase[allocation.base];
    if (std::exchange(id, allocation.id) != allocation.id)
      pieces = {{0, Hints()}};
    const auto splitAt = [&](size_t offset) {
      return pieces.emplace(offset, std::prev(pieces.upper_bound(offset))->second).first;
    };
    const size_t offset = static_cast<const char *>(pointer) - allocation.base;
    for (auto piece = splitAt(offset), end = splitAt(offset + bytes); piece != end; ++piece)
      visit(piece->second);
  }

private:
  struct OfAllocation {
    uint64_t id = 0;
    std::map<size_t, Hints> pieces; ///< By the offsets at which they start.
  };

  std::mutex mutex;
  std::map<const void *, OfAllocation> byBase;
};

int deviceIdOf(cudaMemLocation location) {
  require(location.type >= cudaMemLocationTypeDevice &&
          location.type <= cudaMemLocationTypeHostNumaCurrent);
  if (location.type != cudaMemLocationTypeDevice)
    return cudaCpuDeviceId;
  checkDevice(location.id);
  return location.id;
}

void notePrefetch(const void *pointer, size_t bytes, cudaMemLocation location) {
  immortal<HintsOfRanges>().forEach(
      pointer, bytes, [device = deviceIdOf(location)](Hints &hints) { hints.prefetched = device; });
}

cudaMemLocationType locationTypeOf(int device) {
  return device == cudaInvalidDeviceId ? cudaMemLocationTypeInvalid
         : device == cudaCpuDeviceId   ? cudaMemLocationTypeHost
                                       : cudaMemLocationTypeDevice;
}

/// What holds for the whole of a range.
Hints commonHints(const void *pointer, size_t bytes) {
  std::optional<Hints> common;
  immortal<HintsOfRanges>().forEach(pointer, bytes, [&](const Hints &hints) {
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
  require(value && valueBytes && valueBytes % sizeof(int) == 0 &&
          attribute >= cudaMemRangeAttributeReadMostly &&
          attribute <= cudaMemRangeAttributeLastPrefetchLocationId);
  const std::span results(static_cast<int *>(value), valueBytes / sizeof(int));
  if (attribute == cudaMemRangeAttributeAccessedBy) {
    std::ranges::fill(results, cudaInvalidDeviceId);
    std::copy_n(hints.accessedBy.begin(), std::min(results.size(), hints.accessedBy.size()),
                results.begin());
    return;
  }
  require(results.size() == 1);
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

} // namespace

cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t bytes, cudaMemLocation location,
                                 unsigned flags, cudaStream_t stream) {
  return entry([&] {
    Capture::forbidUseOf(Stream::resolve(stream));
    require(!flags);
    notePrefetch(pointer, bytes, location);
  });
}

// What is discarded may have any value, so it keeps the one that it has.
cudaError_t cudaMemDiscardBatchAsync(void **pointers, size_t *bytes, size_t count,
                                     unsigned long long flags, cudaStream_t stream) {
  return entry([&] {
    require(Stream::resolve(stream).role != Stream::Role::Legacy);
    require(pointers && bytes && count && !flags);
    for (size_t i = 0; i < count; ++i)
      requireManaged(pointers[i], bytes[i]);
  });
}

cudaError_t cudaMemPrefetchBatchAsync(void **pointers, size_t *bytes, size_t count,
                                      cudaMemLocation *locations, size_t *firstRanges,
                                      size_t locationCount, unsigned long long flags,
                                      cudaStream_t stream) {
  if (const cudaError_t error = cudaMemDiscardBatchAsync(pointers, bytes, count, flags, stream))
    return error;
  return entry([&] {
    const std::span starts = spanOf(firstRanges, locationCount);
    require(locations && locationCount && starts.front() == 0 && starts.back() < count &&
            std::ranges::adjacent_find(starts, std::greater_equal()) == starts.end());
    for (size_t i = 0, next = 0; i < count; ++i) {
      next += next < locationCount && starts[next] == i;
      notePrefetch(pointers[i], bytes[i], locations[next - 1]);
    }
  });
}
CUCC_EXPORT_AS(cudaMemDiscardAndPrefetchBatchAsync, cudaMemPrefetchBatchAsync)

cudaError_t cudaMemAdvise(const void *pointer, size_t bytes, cudaMemoryAdvise advice,
                          cudaMemLocation location) {
  return entry([&](Context &) {
    Capture::forbidUnsafeCall();
    require(advice >= cudaMemAdviseSetReadMostly && advice <= cudaMemAdviseUnsetAccessedBy);
    immortal<HintsOfRanges>().forEach(pointer, bytes, [&](Hints &hints) {
      if (advice <= cudaMemAdviseUnsetReadMostly)
        hints.readMostly = advice == cudaMemAdviseSetReadMostly;
      else if (advice <= cudaMemAdviseUnsetPreferredLocation)
        hints.preferred = advice == cudaMemAdviseSetPreferredLocation ? deviceIdOf(location)
                                                                      : cudaInvalidDeviceId;
      else if (advice == cudaMemAdviseSetAccessedBy)
        hints.accessedBy.insert(deviceIdOf(location));
      else
        hints.accessedBy.erase(deviceIdOf(location));
    });
  });
}

cudaError_t cudaMemRangeGetAttribute(void *value, size_t valueBytes,
                                     cudaMemRangeAttribute attribute, const void *pointer,
                                     size_t bytes) {
  return cudaMemRangeGetAttributes(&value, &valueBytes, &attribute, 1, pointer, bytes);
}

cudaError_t cudaMemRangeGetAttributes(void **values, size_t *valueBytes,
                                      cudaMemRangeAttribute *attributes, size_t count,
                                      const void *pointer, size_t bytes) {
  return entry([&](Context &) {
    require(values && valueBytes && attributes && count);
    const Hints hints = commonHints(pointer, bytes);
    for (size_t i = 0; i < count; ++i)
      readAttribute(values[i], valueBytes[i], attributes[i], hints);
  });
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t handle, void *pointer, size_t bytes,
                                     unsigned flags) {
  return entry([&] {
    Stream &stream = Stream::resolve(handle);
    Capture::forbidUseOf(stream);
    Capture::forbidUnsafeCall();
    const bool isLegacy = stream.role == Stream::Role::Legacy;
    require(flags == cudaMemAttachGlobal || flags == cudaMemAttachHost ||
            (flags == cudaMemAttachSingle && !isLegacy));
    requireManaged(pointer, bytes);
  });
}
