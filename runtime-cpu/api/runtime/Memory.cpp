// Allocation, and questions about pointers.
#include "runtime-cpu/api/Entry.h"

#include "cucc/abi/primitives.h"
#include "runtime-cpu/api/runtime/Reclaim.h"
#include "runtime-cpu/api/runtime/Symbols.h"
#include "runtime-cpu/device/Device.h"
#include "runtime-cpu/graph/Capture.h"
#include "runtime-cpu/interop/Ipc.h"
#include "runtime-cpu/support/Settings.h"

#include <boost/range/algorithm_ext/erase.hpp>

using namespace cucc::runtime;

static cudaError_t allocateInto(void **pointer, MemoryKind kind, size_t bytes, unsigned flags) {
  return entry([&](Context &context) {
    require(pointer);
    if (bytes)
      Capture::forbidUnsafeCall();
    *pointer = reclaimingMemory(context, [&] { return allocate(context, kind, bytes, flags); });
  });
}

/// Work that is still queued may use the memory.
static void waitForUsersOf(const Allocation &allocation, Context &current) {
  if (allocation.context && allocation.context != &current)
    drainContext(*allocation.context);
  synchronizeContext(current);
  // Other devices may use the host's memory, and that of a peer.
  BusyQueues::Marks others = BusyQueues::ends();
  boost::range::remove_erase_if(others, [&](const Mark &end) {
    const Context &user = end.queue->context;
    return &user == &current ||
           (allocation.kind == MemoryKind::Device && !(user.enabledPeers >> allocation.device & 1));
  });
  BusyQueues::waitUnlessStuck(others);
}

static Allocation requireHostAllocation(const void *pointer) {
  const std::optional<Allocation> allocation = findAllocation(pointer);
  require(allocation && allocation->kind >= MemoryKind::Managed);
  return *allocation;
}

cudaError_t cudaMalloc(void **pointer, size_t bytes) {
  if (__cucc_thread)
    return entry(
        [&] { require(deref(pointer) = __cucc_malloc(bytes), cudaErrorMemoryAllocation); });
  return allocateInto(pointer, MemoryKind::Device, bytes, 0);
}

cudaError_t cudaMallocPitch(void **pointer, size_t *pitch, size_t width, size_t height) {
  return entry([&](Context &context) {
    require(pointer && pitch);
    size_t bytes = 0;
    require(
        width <= SIZE_MAX / 2 &&
            !__builtin_mul_overflow(alignUp(width, cucc::abi::kTextureAlignment), height, &bytes),
        cudaErrorMemoryAllocation);
    Capture::forbidUnsafeCall();
    *pointer =
        reclaimingMemory(context, [&] { return allocate(context, MemoryKind::Device, bytes); });
    *pitch = alignUp(width, cucc::abi::kTextureAlignment);
  });
}

cudaError_t cudaMalloc3D(cudaPitchedPtr *pointer, cudaExtent extent) {
  size_t rows;
  if (!pointer || __builtin_mul_overflow(extent.height, extent.depth, &rows))
    return noteError(cudaErrorInvalidValue);
  pointer->xsize = extent.width;
  pointer->ysize = extent.height;
  return cudaMallocPitch(&pointer->ptr, &pointer->pitch, extent.width, rows);
}

cudaError_t cudaMallocManaged(void **pointer, size_t bytes, unsigned flags) {
  if (flags != cudaMemAttachGlobal && flags != cudaMemAttachHost)
    return noteError(cudaErrorInvalidValue);
  return allocateInto(pointer, MemoryKind::Managed, bytes, flags);
}

cudaError_t cudaMallocHost(void **pointer, size_t bytes) {
  return cudaHostAlloc(pointer, bytes, cudaHostAllocDefault);
}

cudaError_t cudaHostAlloc(void **pointer, size_t bytes, unsigned flags) {
  if (flags & ~(cudaHostAllocPortable | cudaHostAllocMapped | cudaHostAllocWriteCombined))
    return noteError(cudaErrorInvalidValue);
  return allocateInto(pointer, MemoryKind::Pinned, bytes, flags | cudaHostAllocMapped);
}

/// CUDA does not wait before it frees stream-ordered memory. Work that is slower here than on a GPU
/// may still be using it, so it is freed in the order of all that work.
static void freeStreamOrdered(void *pointer, Origin origin, Context &context) {
  Stream &stream = *ContextStreams::of(context).deferredFrees;
  for (const Mark &end : pendingWorkOf(context))
    stream.pushWait(end);
  Stream *const order = stream.isIdle() ? nullptr : &stream;
  if (origin == Origin::Pool)
    deref(Pool::ownerOf(pointer).get()).free(pointer, order);
  else if (origin == Origin::Graph)
    GraphMemory::at(pointer)->free(order);
  else
    freeImportedPiece(pointer, order);
}

static cudaError_t freeMemory(void *pointer, bool pinned) {
  return entry([&](Context &context) {
    Capture::forbidUnsafeCall();
    if (!pointer)
      return;
    const std::optional<Allocation> allocation = findAllocation(pointer);
    require(allocation.has_value());
    const Origin origin = allocation->origin;
    require(origin == Origin::Pool || (allocation->kind == MemoryKind::Pinned) == pinned);
    if (origin == Origin::Pool || origin == Origin::Graph || origin == Origin::Imported)
      return freeStreamOrdered(pointer, origin, context);
    require(origin == Origin::Heap && allocation->base == pointer);
    waitForUsersOf(*allocation, context);
    deallocate(pointer);
  });
}

cudaError_t cudaFree(void *pointer) {
  if (__cucc_thread)
    return entry([&] { __cucc_free(pointer); });
  return freeMemory(pointer, false);
}

cudaError_t cudaFreeHost(void *pointer) { return freeMemory(pointer, true); }

cudaError_t cudaHostRegister(void *pointer, size_t bytes, unsigned flags) {
  return entry([&](Context &context) {
    Capture::forbidUnsafeCall();
    require(pointer && bytes && bytes <= settings().hostMemory &&
            !(flags & ~(cudaHostRegisterPortable | cudaHostRegisterMapped |
                        cudaHostRegisterIoMemory | cudaHostRegisterReadOnly)));
    const std::optional<Allocation> existing = findAllocation(pointer);
    require(!existing || existing->origin == Origin::Registered);
    require(addAllocation({static_cast<char *>(pointer), bytes, MemoryKind::Pinned,
                           Origin::Registered, &context, context.device, flags}),
            cudaErrorHostMemoryAlreadyRegistered);
  });
}

cudaError_t cudaHostUnregister(void *pointer) {
  return entry([&](Context &context) {
    Capture::forbidUnsafeCall();
    require(pointer);
    const std::optional<Allocation> allocation = findAllocation(pointer);
    require(allocation.has_value(), cudaErrorHostMemoryNotRegistered);
    waitForUsersOf(*allocation, context);
    require(removeAllocation(pointer, Origin::Registered).has_value());
  });
}

cudaError_t cudaHostGetDevicePointer(void **device, void *host, unsigned flags) {
  return entry([&](Context &) {
    require(!flags);
    requireHostAllocation(host);
    deref(device) = host;
  });
}

cudaError_t cudaHostGetFlags(unsigned *flags, void *host) {
  return entry([&](Context &) { deref(flags) = requireHostAllocation(host).flags; });
}

cudaError_t cudaMemGetInfo(size_t *available, size_t *total) {
  return entry([&](Context &context) {
    storeIfWanted(available, settings().deviceMemory - usedMemory(context.device));
    storeIfWanted(total, settings().deviceMemory);
  });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes *attributes, const void *pointer) {
  return entry([&] {
    initialise();
    void *address = const_cast<void *>(pointer);
    deref(attributes) = {cudaMemoryTypeUnregistered, cudaInvalidDeviceId, nullptr, address, {}};
    const std::optional<Allocation> allocation = findAllocation(pointer);
    // The addresses of an allocation node are an allocation only from a launch until they are
    // freed.
    if (!allocation || (allocation->origin == Origin::Graph && !Capture::isAnyActive() &&
                        !GraphMemory::isAllocatedAt(pointer)))
      return;
    constexpr cudaMemoryType kTypes[] = {cudaMemoryTypeDevice, cudaMemoryTypeDevice,
                                         cudaMemoryTypeManaged, cudaMemoryTypeHost};
    *attributes = {kTypes[static_cast<int>(allocation->kind)],
                   allocation->device,
                   address,
                   allocation->kind >= MemoryKind::Managed ? address : nullptr,
                   {}};
  });
}

cudaError_t cudaGetSymbolAddress(void **pointer, const void *symbol) {
  return entry([&](Context &) { deref(pointer) = requireVariable(symbol).address; });
}

cudaError_t cudaGetSymbolSize(size_t *bytes, const void *symbol) {
  return entry([&](Context &) { deref(bytes) = requireVariable(symbol).bytes; });
}
