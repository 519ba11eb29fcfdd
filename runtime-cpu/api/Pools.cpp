// Stream-ordered allocation, and the pools that it draws on.
#include "runtime-cpu/api/entry/Entry.h"

#include "runtime-cpu/api/Reclaim.h"
#include "runtime-cpu/device/Device.h"
#include "runtime-cpu/graph/Capture.h"
#include "runtime-cpu/interop/Ipc.h"

using namespace cucc::runtime;

namespace {

void allocateFromPool(void *&pointer, size_t bytes, Pool &pool, Stream &stream) {
  if (!Capture::intercepts(stream)) {
    Capture::forbidUnsafeCall();
    pointer = reclaimingMemory(stream.context, [&] { return pool.allocate(bytes, stream); });
  } else if (bytes) {
    require(pool.kind == MemoryKind::Device, cudaErrorNotSupported,
            "a graph can allocate only device memory");
    Capture::add(stream, AllocationWork{pool.device, bytes, &pointer});
  } else {
    pointer = nullptr;
  }
}

void allocateInStream(void *&pointer, size_t bytes, Stream &stream) {
  allocateFromPool(pointer, bytes, Pools::get(Pool::currentOn(stream.context.device)), stream);
}

void freeUncaptured(void *pointer, Stream &stream) {
  if (const std::shared_ptr<Pool> pool = Pool::ownerOf(pointer))
    return pool->free(pointer, &stream);
  const std::optional<Allocation> found = findAllocation(pointer);
  require(found && found->kind != MemoryKind::Pinned, "the pointer is not in device memory");
  require(found->kind != MemoryKind::Managed, cudaErrorNotSupported,
          "managed memory cannot be freed in stream order");
  if (found->source == MemorySource::Graph)
    return GraphMemory::at(pointer)->free(&stream);
  if (found->source == MemorySource::Imported)
    return freeImportedPiece(pointer, &stream);
  require(removeAllocation(pointer, MemorySource::Heap, Stream::orderOf(&stream)).has_value(),
          "no allocation starts at the pointer");
  stream.ordered().push(
      [allocation = *found] { returnMemory(allocation.kind, allocation.device, allocation.base); });
}

void freeInStream(void *pointer, Stream &stream) {
  const bool isCaptured = Capture::intercepts(stream);
  if (!isCaptured)
    Capture::forbidUnsafeCall();
  if (pointer && isCaptured)
    Capture::add(stream, FreeWork{GraphMemory::at(pointer)});
  else if (pointer)
    freeUncaptured(pointer, stream);
}

// Choosing a pool

void getDefault(cudaMemPool_t &pool, cudaMemLocation &location, cudaMemAllocationType type) {
  pool = Pool::defaultFor(location, type);
}

void getCurrent(cudaMemPool_t &pool, cudaMemLocation &location, cudaMemAllocationType type) {
  pool = Pool::currentFor(location, type);
}

void setCurrent(cudaMemLocation &location, cudaMemAllocationType type, cudaMemPool_t pool) {
  Pool::makeCurrent(location, type, pool);
}

void getDefaultOnDevice(cudaMemPool_t &pool, int device) {
  checkDevice(device);
  pool = Pool::defaultFor({cudaMemLocationTypeDevice, device}, cudaMemAllocationTypePinned);
}

void getCurrentOnDevice(cudaMemPool_t &pool, int device) {
  checkDevice(device);
  pool = Pool::currentOn(device);
}

void setCurrentOnDevice(int device, cudaMemPool_t pool) {
  checkDevice(device);
  Pool::makeCurrent({cudaMemLocationTypeDevice, device}, cudaMemAllocationTypePinned, pool);
}

// Managing a pool

void create(cudaMemPool_t &pool, const cudaMemPoolProps &properties) {
  Capture::forbidUnsafeCall();
  pool = Pool::create(properties);
}

void destroy(cudaMemPool_t pool) {
  Capture::forbidUnsafeCall();
  Pool::destroy(pool);
}

void trim(Pool &pool, size_t keptBytes) {
  Capture::forbidUnsafeCall();
  pool.trim(keptBytes);
}

void getAttribute(Pool &pool, cudaMemPoolAttr attribute, void *value) {
  Capture::forbidUnsafeCall();
  pool.getAttribute(attribute, value);
}

void setAttribute(Pool &pool, cudaMemPoolAttr attribute, void *value) {
  Capture::forbidUnsafeCall();
  pool.setAttribute(attribute, value);
}

void getPoolAccess(cudaMemAccessFlags &flags, Pool &pool, cudaMemLocation &location) {
  flags = pool.accessFrom(location);
}

void setPoolAccess(cudaMemPool_t pool, const cudaMemAccessDesc *access, size_t count) {
  for (const cudaMemAccessDesc &one : spanOf(access, count))
    Pools::get(pool).setAccess(one);
}

} // namespace

CUCC_SHARED_TWINS(cudaMallocFromPoolAsync, cuMemAllocFromPoolAsync, ptsz, 11020, allocateFromPool)
CUCC_SHARED_TWINS(cudaMallocAsync, cuMemAllocAsync, ptsz, 11020, allocateInStream)
CUCC_SHARED_TWINS(cudaFreeAsync, cuMemFreeAsync, ptsz, 11020, freeInStream)

CUCC_SHARED(cudaMemGetDefaultMemPool, cuMemGetDefaultMemPool, 13000, getDefault)
CUCC_SHARED(cudaMemGetMemPool, cuMemGetMemPool, 13000, getCurrent)
CUCC_SHARED(cudaMemSetMemPool, cuMemSetMemPool, 13000, setCurrent)
CUCC_SHARED(cudaDeviceGetDefaultMemPool, cuDeviceGetDefaultMemPool, 11020, getDefaultOnDevice)
CUCC_SHARED(cudaDeviceGetMemPool, cuDeviceGetMemPool, 11020, getCurrentOnDevice)
CUCC_SHARED(cudaDeviceSetMemPool, cuDeviceSetMemPool, 11020, setCurrentOnDevice)

CUCC_SHARED(cudaMemPoolCreate, cuMemPoolCreate, 11020, create)
CUCC_SHARED(cudaMemPoolDestroy, cuMemPoolDestroy, 11020, destroy)
CUCC_SHARED(cudaMemPoolTrimTo, cuMemPoolTrimTo, 11020, trim)
CUCC_SHARED(cudaMemPoolGetAttribute, cuMemPoolGetAttribute, 11020, getAttribute)
CUCC_SHARED(cudaMemPoolSetAttribute, cuMemPoolSetAttribute, 11020, setAttribute)
CUCC_SHARED(cudaMemPoolGetAccess, cuMemPoolGetAccess, 11020, getPoolAccess)
CUCC_SHARED(cudaMemPoolSetAccess, cuMemPoolSetAccess, 11020, setPoolAccess)
