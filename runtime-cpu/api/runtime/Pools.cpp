// Stream-ordered allocation.
#include "runtime-cpu/api/Entry.h"

#include "runtime-cpu/api/runtime/Reclaim.h"
#include "runtime-cpu/device/Device.h"
#include "runtime-cpu/graph/Capture.h"
#include "runtime-cpu/interop/Ipc.h"

using namespace cucc::runtime;

static void *allocateInStream(size_t bytes, Pool &pool, Stream &stream) {
  if (!Capture::intercepts(stream)) {
    Capture::forbidUnsafeCall();
    return reclaimingMemory(stream.context, [&] { return pool.allocate(bytes, stream); });
  }
  if (bytes == 0)
    return nullptr;
  require(pool.kind == MemoryKind::Device, cudaErrorNotSupported);
  void *pointer;
  Capture::add(stream, AllocationWork{pool.device, bytes, &pointer});
  return pointer;
}

static void freeInStream(void *pointer, Stream &stream) {
  if (const std::shared_ptr<Pool> pool = Pool::ownerOf(pointer))
    return pool->free(pointer, &stream);
  const std::optional<Allocation> found = findAllocation(pointer);
  require(found && found->kind != MemoryKind::Pinned);
  require(found->kind != MemoryKind::Managed, cudaErrorNotSupported);
  if (found->origin == Origin::Graph)
    return GraphMemory::at(pointer)->free(&stream);
  if (found->origin == Origin::Imported)
    return freeImportedPiece(pointer, &stream);
  require(removeAllocation(pointer, Origin::Heap, Stream::orderOf(&stream)).has_value());
  stream.ordered().push(
      [allocation = *found] { returnMemory(allocation.kind, allocation.device, allocation.base); });
}

cudaError_t cudaMallocAsync(void **pointer, size_t bytes, cudaStream_t handle) {
  return entry([&] {
    Stream &stream = Stream::resolve(handle);
    require(pointer);
    *pointer = allocateInStream(bytes, Pools::get(Pool::currentOn(stream.context.device)), stream);
  });
}

cudaError_t cudaMallocFromPoolAsync(void **pointer, size_t bytes, cudaMemPool_t pool,
                                    cudaStream_t handle) {
  return entry([&] {
    Stream &stream = Stream::resolve(handle);
    require(pointer);
    *pointer = allocateInStream(bytes, Pools::get(pool), stream);
  });
}

cudaError_t cudaFreeAsync(void *pointer, cudaStream_t handle) {
  return entry([&] {
    Stream &stream = Stream::resolve(handle);
    const bool isCaptured = Capture::intercepts(stream);
    if (!isCaptured)
      Capture::forbidUnsafeCall();
    if (pointer && isCaptured)
      Capture::add(stream, FreeWork{GraphMemory::at(pointer)});
    else if (pointer)
      freeInStream(pointer, stream);
  });
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *pool, int device) {
  return entry([&] {
    checkDevice(device);
    deref(pool) =
        Pool::defaultFor({cudaMemLocationTypeDevice, device}, cudaMemAllocationTypePinned);
  });
}

cudaError_t cudaMemGetDefaultMemPool(cudaMemPool_t *pool, cudaMemLocation *location,
                                     cudaMemAllocationType type) {
  return entry([&] { deref(pool) = Pool::defaultFor(deref(location), type); });
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t *pool, int device) {
  return entry([&] {
    checkDevice(device);
    deref(pool) = Pool::currentOn(device);
  });
}

cudaError_t cudaDeviceSetMemPool(int device, cudaMemPool_t pool) {
  return entry([&] {
    checkDevice(device);
    Pool::makeCurrent({cudaMemLocationTypeDevice, device}, cudaMemAllocationTypePinned, pool);
  });
}

cudaError_t cudaMemGetMemPool(cudaMemPool_t *pool, cudaMemLocation *location,
                              cudaMemAllocationType type) {
  return entry([&] { deref(pool) = Pool::currentFor(deref(location), type); });
}

cudaError_t cudaMemSetMemPool(cudaMemLocation *location, cudaMemAllocationType type,
                              cudaMemPool_t pool) {
  return entry([&] { Pool::makeCurrent(deref(location), type, pool); });
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t *pool, const cudaMemPoolProps *properties) {
  return entry([&] {
    Capture::forbidUnsafeCall();
    require(pool);
    *pool = Pool::create(deref(properties));
  });
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool) {
  return entry([&] {
    Capture::forbidUnsafeCall();
    Pool::destroy(pool);
  });
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t keptBytes) {
  return entry([&] {
    Capture::forbidUnsafeCall();
    Pools::get(pool).trim(keptBytes);
  });
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void *value) {
  return entry([&] {
    Capture::forbidUnsafeCall();
    Pools::get(pool).getAttribute(attribute, value);
  });
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void *value) {
  return entry([&] {
    Capture::forbidUnsafeCall();
    Pools::get(pool).setAttribute(attribute, value);
  });
}

cudaError_t cudaMemPoolGetAccess(cudaMemAccessFlags *flags, cudaMemPool_t pool,
                                 cudaMemLocation *location) {
  return entry([&] { deref(flags) = Pools::get(pool).accessFrom(deref(location)); });
}

cudaError_t cudaMemPoolSetAccess(cudaMemPool_t pool, const cudaMemAccessDesc *access,
                                 size_t count) {
  return entry([&] {
    for (const cudaMemAccessDesc &one : spanOf(access, count))
      Pools::get(pool).setAccess(one);
  });
}
