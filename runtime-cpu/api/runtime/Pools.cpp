// Stream-ordered allocation.
#include "runtime-cpu/api/Entry.h"

#include "runtime-cpu/core/Device.h"
#include "runtime-cpu/graph/Capture.h"
#include "runtime-cpu/memory/Ipc.h"
#include "runtime-cpu/sanitizer/Hooks.h"

using namespace cucc::runtime;

static void *allocateInStream(size_t bytes, Pool &pool, Stream &stream) {
  if (!Capture::intercepts(stream) || bytes == 0) {
    const sanitizer::InStreamOrder order(stream);
    return pool.allocate(bytes, stream);
  }
  require(pool.kind == MemoryKind::Device, cudaErrorNotSupported);
  void *pointer;
  Capture::add(stream, AllocationWork{GraphMemory::create(pool.device, bytes), &pointer});
  return pointer;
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
    if (!pointer)
      return;
    if (Capture::intercepts(stream))
      return Capture::add(stream, FreeWork{GraphMemory::at(pointer)});
    const sanitizer::InStreamOrder order(stream);
    if (const std::shared_ptr<Pool> pool = Pool::ownerOf(pointer))
      return pool->free(pointer, &stream);
    if (const std::optional<Allocation> found = removeAllocation(pointer, Origin::Heap)) {
      stream.ordered().push([allocation = *found] {
        returnMemory(allocation.kind, allocation.device, allocation.base);
      });
      return;
    }
    if (const std::optional<Allocation> found = findAllocation(pointer);
        found && found->origin == Origin::Imported) {
      stream.ordered().push([pointer] { closeImportedMemory(pointer); });
      return;
    }
    const std::shared_ptr<GraphMemory> memory = GraphMemory::at(pointer);
    require(memory->isAllocated());
    memory->setAllocated(false);
    stream.ordered().push([keptUntilThen = memory] {});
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
    require(pool);
    *pool = Pool::create(deref(properties));
  });
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool) {
  return entry([&] { Pool::destroy(pool); });
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t keptBytes) {
  return entry([&] { Pools::get(pool).trim(keptBytes); });
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void *value) {
  return entry([&] { Pools::get(pool).getAttribute(attribute, value); });
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void *value) {
  return entry([&] { Pools::get(pool).setAttribute(attribute, value); });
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
