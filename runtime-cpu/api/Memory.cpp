// Allocating and freeing device, managed and pinned memory.
#include "runtime-cpu/api/entry/Entry.h"

#include "cucc/abi/primitives.h"
#include "runtime-cpu/api/Reclaim.h"
#include "runtime-cpu/device/Device.h"
#include "runtime-cpu/graph/Capture.h"
#include "runtime-cpu/interop/Ipc.h"
#include "runtime-cpu/support/Settings.h"

#include <boost/range/algorithm_ext/erase.hpp>

using namespace cucc::runtime;

namespace {

void *allocateOfKind(Context &context, MemoryKind kind, size_t bytes, unsigned flags = 0) {
  if (bytes)
    Capture::forbidUnsafeCall();
  return reclaimingMemory(context, [&] { return allocate(context, kind, bytes, flags); });
}

void allocateDevice(Context &context, void *&pointer, size_t bytes) {
  if (__cucc_thread) {
    pointer = __cucc_malloc(bytes);
    require(pointer, cudaErrorMemoryAllocation, "the heap is full: see cudaLimitMallocHeapSize");
  } else {
    pointer = allocateOfKind(context, MemoryKind::Device, bytes);
  }
}

void allocatePitched(Context &context, void *&pointer, size_t &pitch, size_t width, size_t height) {
  const size_t rowBytes = alignUp(width, cucc::abi::kTextureAlignment);
  size_t bytes = 0;
  require(width <= SIZE_MAX / 2 && !__builtin_mul_overflow(rowBytes, height, &bytes),
          cudaErrorMemoryAllocation, "the size of the allocation overflows");
  Capture::forbidUnsafeCall();
  pointer = allocateOfKind(context, MemoryKind::Device, bytes);
  pitch = bytes ? rowBytes : 0;
}

void allocate3D(Context &context, cudaPitchedPtr &memory, cudaExtent extent) {
  size_t rows;
  require(!__builtin_mul_overflow(extent.height, extent.depth, &rows),
          "the number of rows overflows");
  memory.xsize = extent.width;
  memory.ysize = extent.height;
  allocatePitched(context, memory.ptr, memory.pitch, extent.width, rows);
}

void allocateManaged(Context &context, void *&pointer, size_t bytes, unsigned flags) {
  require(flags == cudaMemAttachGlobal || flags == cudaMemAttachHost,
          "managed memory must be attached either globally or to the host");
  pointer = allocateOfKind(context, MemoryKind::Managed, bytes, flags);
}

void allocatePinned(Context &context, void *&pointer, size_t bytes, unsigned flags) {
  requireKnownFlags(flags,
                    cudaHostAllocPortable | cudaHostAllocMapped | cudaHostAllocWriteCombined);
  pointer = allocateOfKind(context, MemoryKind::Pinned, bytes, flags);
}

// The driver API refuses empty allocations.

void allocateNonEmptyDevice(Context &context, void *&pointer, size_t bytes) {
  require(bytes, "the size must not be 0");
  allocateDevice(context, pointer, bytes);
}

void allocateNonEmptyPitched(Context &context, void *&pointer, size_t &pitch, size_t width,
                             size_t height, unsigned elementBytes) {
  require(width && height, "the width and the height must not be 0");
  require(elementBytes == 4 || elementBytes == 8 || elementBytes == 16,
          "an element must have 4, 8 or 16 bytes");
  allocatePitched(context, pointer, pitch, width, height);
}

void allocateNonEmptyManaged(Context &context, void *&pointer, size_t bytes, unsigned flags) {
  require(bytes, "the size must not be 0");
  allocateManaged(context, pointer, bytes, flags);
}

// Freeing

/// Checks the current context. The driver API can release memory while there is none.
void checkContextForRelease(Api api) {
  if (api == Api::Runtime || Caller::self().current)
    Caller::self().usableContext(api);
}

/// Returns the current context or, if there is none, the context that owns the memory.
Context &releasingContext(Api api, const Allocation &allocation) {
  Caller &caller = Caller::self();
  return !caller.current && allocation.context ? *allocation.context : caller.context(api);
}

/// Waits for the queued work that may use the memory.
void waitForUsersOf(const Allocation &allocation, Context &current) {
  if (allocation.context && allocation.context != &current)
    drainContext(*allocation.context);
  synchronizeContext(current);
  // Work in other contexts may also use pinned or managed memory, or device memory to which it has
  // peer access.
  BusyQueues::SyncPoints others = BusyQueues::ends();
  boost::range::remove_erase_if(others, [&](const SyncPoint &end) {
    const Context &user = end.queue->context;
    return &user == &current ||
           (allocation.kind == MemoryKind::Device && !(user.enabledPeers >> allocation.device & 1));
  });
  BusyQueues::waitUnlessStuck(others);
}

/// Frees stream-ordered memory for cudaFree, which in CUDA does not wait for such memory's users.
/// Work that is slower here than on a GPU may still be using the memory, so the free is deferred
/// until the context's pending work is done.
void freeStreamOrdered(void *pointer, MemorySource source, Context &context) {
  Stream &stream = *ContextStreams::of(context).deferredFrees;
  for (const SyncPoint &end : pendingWorkOf(context))
    stream.pushWait(end);
  Stream *const order = stream.isIdle() ? nullptr : &stream;
  if (source == MemorySource::Pool)
    deref(Pool::ownerOf(pointer).get(), "no allocation starts at the pointer").free(pointer, order);
  else if (source == MemorySource::Graph)
    GraphMemory::at(pointer)->free(order);
  else
    freeImportedPiece(pointer, order);
}

void freeMemory(Convention convention, void *pointer, bool isPinned) {
  checkContextForRelease(convention.api);
  if (__cucc_thread)
    return __cucc_free(pointer);
  Capture::forbidUnsafeCall();
  if (!pointer)
    return;
  const std::optional<Allocation> allocation = findAllocation(pointer);
  require(allocation.has_value(), "the pointer is not in an allocation, or is already freed");
  Context &context = releasingContext(convention.api, *allocation);
  const MemorySource source = allocation->source;
  require(source == MemorySource::Pool || (allocation->kind == MemoryKind::Pinned) == isPinned,
          isPinned ? "this call frees only pinned memory"
                   : "this call does not free pinned memory");
  if (source == MemorySource::Pool || source == MemorySource::Graph ||
      source == MemorySource::Imported)
    return freeStreamOrdered(pointer, source, context);
  require(source == MemorySource::Heap, "the memory did not come from an allocating call");
  require(allocation->base == pointer, "the pointer is not the start of its allocation");
  waitForUsersOf(*allocation, context);
  deallocate(pointer);
}

// Pinning the program's own memory

void registerHost(Context &context, void *pointer, size_t bytes, unsigned flags) {
  Capture::forbidUnsafeCall();
  require(pointer && bytes, "the range must not be null or empty");
  require(bytes <= settings().hostMemory, "the range is larger than the host's memory");
  requireKnownFlags(flags, cudaHostRegisterPortable | cudaHostRegisterMapped |
                               cudaHostRegisterIoMemory | cudaHostRegisterReadOnly);
  const std::optional<Allocation> existing = findAllocation(pointer);
  require(!existing || existing->source == MemorySource::Registered,
          "CUDA itself allocated this memory");
  const bool isNew = addAllocation({static_cast<char *>(pointer), bytes, MemoryKind::Pinned,
                                    MemorySource::Registered, &context, context.device, flags});
  require(isNew, cudaErrorHostMemoryAlreadyRegistered, "part of the range is already registered");
}

void unregisterHost(Convention convention, void *pointer) {
  checkContextForRelease(convention.api);
  Capture::forbidUnsafeCall();
  require(pointer, "the pointer must not be null");
  const std::optional<Allocation> allocation = findAllocation(pointer);
  require(allocation.has_value(), cudaErrorHostMemoryNotRegistered, "the memory is not registered");
  waitForUsersOf(*allocation, releasingContext(convention.api, *allocation));
  require(removeAllocation(pointer, MemorySource::Registered).has_value(),
          "the pointer is not the start of a registered range");
}

void getMemoryInfo(Context &context, size_t *available, size_t *total) {
  storeIfWanted(available, settings().deviceMemory - usedMemory(context.device));
  storeIfWanted(total, settings().deviceMemory);
}

} // namespace

CUCC_RUNTIME(cudaMalloc, allocateDevice)
CUCC_RUNTIME(cudaMallocPitch, allocatePitched)
CUCC_RUNTIME(cudaMalloc3D, allocate3D)
CUCC_RUNTIME(cudaMallocManaged, allocateManaged)
CUCC_SHARED(cudaMallocHost, cuMemAllocHost, 3020, allocatePinned, 0U)
CUCC_SHARED(cudaHostAlloc, cuMemHostAlloc, 2020, allocatePinned)
CUCC_DRIVER(cuMemAlloc, 3020, allocateNonEmptyDevice)
CUCC_DRIVER(cuMemAllocPitch, 3020, allocateNonEmptyPitched)
CUCC_DRIVER(cuMemAllocManaged, 6000, allocateNonEmptyManaged)
CUCC_SHARED(cudaFree, cuMemFree, 3020, freeMemory, false)
CUCC_SHARED(cudaFreeHost, cuMemFreeHost, 2000, freeMemory, true)
CUCC_SHARED(cudaHostRegister, cuMemHostRegister, 6050, registerHost)
CUCC_UNVERSIONED(cuMemHostRegister, 4000)
CUCC_SHARED(cudaHostUnregister, cuMemHostUnregister, 4000, unregisterHost)
CUCC_SHARED(cudaMemGetInfo, cuMemGetInfo, 3020, getMemoryInfo)
