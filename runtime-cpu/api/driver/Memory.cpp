// Allocation, pools, virtual memory and questions about pointers.
#include "runtime-cpu/api/driver/Forward.h"

#include "runtime-cpu/api/runtime/Reclaim.h"
#include "runtime-cpu/interop/Ipc.h"
#include "runtime-cpu/memory/VirtualMemory.h"
#include "runtime-cpu/stream/Pool.h"

#include <fcntl.h>
#include <sys/stat.h>

using namespace cucc::runtime;

namespace {

void allocateDevice(void **pointer, size_t bytes) {
  Caller::self().usableContext();
  require(bytes);
  check(cudaMalloc(pointer, bytes));
}

void allocatePitched(void **pointer, size_t *pitch, size_t width, size_t height,
                     unsigned elementBytes) {
  require(width && height && (elementBytes == 4 || elementBytes == 8 || elementBytes == 16));
  check(cudaMallocPitch(pointer, pitch, width, height));
}

void allocateManaged(void **pointer, size_t bytes, unsigned flags) {
  require(bytes);
  check(cudaMallocManaged(pointer, bytes, flags));
}

void getAddressRange(char **base, size_t *bytes, const void *pointer) {
  Caller::self().usableContext();
  const std::optional<Allocation> allocation = findAllocation(pointer);
  require(allocation.has_value(), cudaErrorSymbolNotFound);
  storeIfWanted(base, allocation->base);
  storeIfWanted(bytes, allocation->bytes);
}

/// A pointer that CUDA does not know has zeros for most attributes.
void readAttribute(void *value, CUpointer_attribute attribute, void *pointer,
                   const std::optional<Allocation> &found) {
  const Allocation allocation = found.value_or(Allocation{.base = nullptr,
                                                          .bytes = 0,
                                                          .kind = MemoryKind::Device,
                                                          .origin = Origin::Registered,
                                                          .device = CU_DEVICE_INVALID});
  const std::optional<MappedMemory> mapped =
      allocation.origin == Origin::Mapped ? findMappedMemory(pointer) : std::nullopt;
  const auto store = [&]<class T>(T result) { deref(static_cast<T *>(value)) = result; };
  switch (attribute) {
  case CU_POINTER_ATTRIBUTE_CONTEXT:
    if (found && allocation.origin == Origin::Variable)
      return store(Context::primary(allocation.device).handle);
    return store(allocation.context ? allocation.context->handle : nullptr);
  case CU_POINTER_ATTRIBUTE_MEMORY_TYPE:
    return store(!found                                  ? 0
                 : allocation.kind == MemoryKind::Pinned ? CU_MEMORYTYPE_HOST
                                                         : CU_MEMORYTYPE_DEVICE);
  case CU_POINTER_ATTRIBUTE_DEVICE_POINTER:
    return store(found ? pointer : nullptr);
  case CU_POINTER_ATTRIBUTE_HOST_POINTER:
    return store(!found || allocation.kind >= MemoryKind::Managed ? pointer : nullptr);
  case CU_POINTER_ATTRIBUTE_BUFFER_ID:
  case CU_POINTER_ATTRIBUTE_MEMORY_BLOCK_ID:
    return store(allocation.id);
  case CU_POINTER_ATTRIBUTE_IS_MANAGED:
    return store(int(allocation.kind == MemoryKind::Managed));
  case CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL:
    return store(allocation.device);
  case CU_POINTER_ATTRIBUTE_IS_LEGACY_CUDA_IPC_CAPABLE:
    return store(int(allocation.origin == Origin::Heap && allocation.kind == MemoryKind::Device));
  case CU_POINTER_ATTRIBUTE_RANGE_START_ADDR:
    return store(mapped ? mapped->reservation.data() : allocation.base);
  case CU_POINTER_ATTRIBUTE_MAPPING_BASE_ADDR:
    return store(allocation.base);
  case CU_POINTER_ATTRIBUTE_RANGE_SIZE:
    return store(mapped ? mapped->reservation.size() : allocation.bytes);
  case CU_POINTER_ATTRIBUTE_MAPPING_SIZE:
    return store(allocation.bytes);
  case CU_POINTER_ATTRIBUTE_MAPPED:
    return store(int(found.has_value()));
  case CU_POINTER_ATTRIBUTE_ACCESS_FLAGS:
    return store(!findAllocation(pointer) ? CU_MEM_ACCESS_FLAGS_PROT_NONE
                 : allocation.readOnly    ? CU_MEM_ACCESS_FLAGS_PROT_READ
                                          : CU_MEM_ACCESS_FLAGS_PROT_READWRITE);
  case CU_POINTER_ATTRIBUTE_MEMPOOL_HANDLE: {
    const std::shared_ptr<Pool> pool = Pool::ownerOf(allocation.base);
    return store(pool ? pool->handle : nullptr);
  }
  case CU_POINTER_ATTRIBUTE_ALLOWED_HANDLE_TYPES: {
    const std::shared_ptr<Pool> pool = Pool::ownerOf(allocation.base);
    return store(mapped                      ? propertiesOf(mapped->handle).requestedHandleTypes
                 : pool && pool->isShareable ? CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR
                                             : CU_MEM_HANDLE_TYPE_NONE);
  }
  case CU_POINTER_ATTRIBUTE_SYNC_MEMOPS:
    return store(int(allocation.synchronousTransfers));
  case CU_POINTER_ATTRIBUTE_IS_GPU_DIRECT_RDMA_CAPABLE:
  case CU_POINTER_ATTRIBUTE_IS_HW_DECOMPRESS_CAPABLE:
    return store(0);
  default:
    refuse(cudaErrorNotSupported);
  }
}

/// Also finds virtual memory that has no access yet.
std::optional<Allocation> describePointer(const void *pointer) {
  if (const std::optional<Allocation> allocation = findAllocation(pointer))
    return allocation;
  const std::optional<MappedMemory> mapped = findMappedMemory(pointer);
  return mapped ? std::optional(mapped->allocation) : std::nullopt;
}

void getPointerAttribute(void *value, CUpointer_attribute attribute, void *pointer) {
  const std::optional<Allocation> allocation = describePointer(pointer);
  require(allocation && (attribute != CU_POINTER_ATTRIBUTE_HOST_POINTER ||
                         allocation->kind >= MemoryKind::Managed));
  readAttribute(value, attribute, pointer, allocation);
}

void getPointerAttributes(unsigned count, CUpointer_attribute *attributes, void **values,
                          void *pointer) {
  require(attributes && values);
  const std::optional<Allocation> allocation = describePointer(pointer);
  for (unsigned i = 0; i < count; ++i)
    readAttribute(values[i], attributes[i], pointer, allocation);
}

void setPointerAttribute(const int *value, CUpointer_attribute attribute, void *pointer) {
  require(attribute == CU_POINTER_ATTRIBUTE_SYNC_MEMOPS);
  setSynchronousTransfers(pointer, deref(value));
}

// Virtual memory

void getGranularity(size_t *bytes, const CUmemAllocationProp *properties, int) {
  require(properties);
  deref(bytes) = kMappingGranularity;
}

void reserve(char **pointer, size_t bytes, size_t alignment, char *hint, uint64_t flags) {
  require(pointer && !flags);
  *pointer = reserveAddresses(bytes, alignment, hint);
}

void create(PhysicalHandle *handle, size_t bytes, const CUmemAllocationProp *properties,
            uint64_t flags) {
  require(handle && !flags);
  const auto allocate = [&] { return createPhysical(bytes, deref(properties)); };
  Context *const context = Caller::self().current;
  *handle = context ? reclaimingMemory(*context, allocate) : allocate();
}

void retain(PhysicalHandle *handle, char *pointer) {
  require(handle);
  *handle = retainPhysicalAt(pointer);
}

void getProperties(CUmemAllocationProp *properties, PhysicalHandle handle) {
  deref(properties) = propertiesOf(handle);
}

void map(char *pointer, size_t bytes, size_t offset, PhysicalHandle handle, uint64_t flags) {
  require(!flags);
  require(!offset, cudaErrorNotSupported);
  mapMemory(pointer, bytes, handle);
}

/// CUDA does not wait before it takes memory away, but a GPU is quicker to finish with it.
void letUsersFinish() { BusyQueues::waitUnlessStuck(BusyQueues::ends()); }

void unmap(char *pointer, size_t bytes) {
  letUsersFinish();
  unmapMemory(pointer, bytes);
}

void getAccess(unsigned long long *flags, const CUmemLocation *location, char *pointer) {
  deref(flags) = accessAt(pointer, deref(location));
}

void setAccesses(char *pointer, size_t bytes, const CUmemAccessDesc *access, size_t count) {
  for (const CUmemAccessDesc &one : spanOf(access, count)) {
    if (reducesAccess(pointer, bytes, one))
      letUsersFinish();
    setAccess(pointer, bytes, one);
  }
}

void exportHandle(int *descriptor, PhysicalHandle handle, CUmemAllocationHandleType type,
                  uint64_t flags) {
  require(descriptor && !flags && type == CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR);
  *descriptor = exportPhysical(handle);
}

void importHandle(PhysicalHandle *handle, intptr_t descriptor, CUmemAllocationHandleType type) {
  require(type == CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR, cudaErrorNotSupported);
  File file(fcntl(static_cast<int>(descriptor), F_DUPFD_CLOEXEC, 0));
  struct stat status{};
  require(handle && fstat(file.get(), &status) == 0 && fcntl(file.get(), F_GET_SEALS) >= 0);
  const Context *current = Caller::self().current;
  const CUmemAllocationProp properties{CU_MEM_ALLOCATION_TYPE_PINNED,
                                       type,
                                       {CU_MEM_LOCATION_TYPE_DEVICE, current ? current->device : 0},
                                       nullptr,
                                       {}};
  *handle = createPhysical(status.st_size, properties, std::move(file));
}

} // namespace

CUCC_DRIVER(cuMemAlloc, 3020, allocateDevice)
CUCC_DRIVER(cuMemAllocPitch, 3020, allocatePitched)
CUCC_DRIVER(cuMemAllocManaged, 6000, allocateManaged)
CUCC_DRIVER(cuMemFree, 3020, cudaFree)
CUCC_DRIVER(cuMemAllocHost, 3020, cudaMallocHost)
CUCC_DRIVER(cuMemHostAlloc, 2020, cudaHostAlloc)
CUCC_DRIVER(cuMemFreeHost, 2000, cudaFreeHost)
CUCC_DRIVER(cuMemHostRegister, 6050, cudaHostRegister)
CUCC_DRIVER(cuMemHostUnregister, 4000, cudaHostUnregister)
CUCC_DRIVER(cuMemHostGetDevicePointer, 3020, cudaHostGetDevicePointer)
CUCC_DRIVER(cuMemHostGetFlags, 2030, cudaHostGetFlags)
CUCC_DRIVER(cuMemGetInfo, 3020, cudaMemGetInfo)
CUCC_DRIVER(cuMemGetAddressRange, 3020, getAddressRange)
CUCC_DRIVER(cuPointerGetAttribute, 4000, getPointerAttribute)
CUCC_DRIVER(cuPointerGetAttributes, 7000, getPointerAttributes)
CUCC_DRIVER(cuPointerSetAttribute, 6000, setPointerAttribute)

CUCC_DRIVER_TWINS(cuMemPrefetchAsync, ptsz, 12020, cudaMemPrefetchAsync)
CUCC_DRIVER_TWINS(cuMemPrefetchBatchAsync, ptsz, 13000, cudaMemPrefetchBatchAsync)
CUCC_DRIVER_TWINS(cuMemDiscardBatchAsync, ptsz, 13000, cudaMemDiscardBatchAsync)
CUCC_DRIVER_TWINS(cuMemDiscardAndPrefetchBatchAsync, ptsz, 13000,
                  cudaMemDiscardAndPrefetchBatchAsync)
CUCC_DRIVER(cuMemAdvise, 12020, cudaMemAdvise)
CUCC_DRIVER(cuMemRangeGetAttribute, 8000, cudaMemRangeGetAttribute)
CUCC_DRIVER(cuMemRangeGetAttributes, 8000, cudaMemRangeGetAttributes)
CUCC_DRIVER_TWINS(cuStreamAttachMemAsync, ptsz, 6000, cudaStreamAttachMemAsync)

CUCC_DRIVER_TWINS(cuMemAllocAsync, ptsz, 11020, cudaMallocAsync)
CUCC_DRIVER_TWINS(cuMemAllocFromPoolAsync, ptsz, 11020, cudaMallocFromPoolAsync)
CUCC_DRIVER_TWINS(cuMemFreeAsync, ptsz, 11020, cudaFreeAsync)
CUCC_DRIVER(cuDeviceGetDefaultMemPool, 11020, cudaDeviceGetDefaultMemPool)
CUCC_DRIVER(cuDeviceGetMemPool, 11020, cudaDeviceGetMemPool)
CUCC_DRIVER(cuDeviceSetMemPool, 11020, cudaDeviceSetMemPool)
CUCC_DRIVER(cuMemGetDefaultMemPool, 13000, cudaMemGetDefaultMemPool)
CUCC_DRIVER(cuMemGetMemPool, 13000, cudaMemGetMemPool)
CUCC_DRIVER(cuMemSetMemPool, 13000, cudaMemSetMemPool)
CUCC_DRIVER(cuMemPoolCreate, 11020, cudaMemPoolCreate)
CUCC_DRIVER(cuMemPoolDestroy, 11020, cudaMemPoolDestroy)
CUCC_DRIVER(cuMemPoolTrimTo, 11020, cudaMemPoolTrimTo)
CUCC_DRIVER(cuMemPoolGetAttribute, 11020, cudaMemPoolGetAttribute)
CUCC_DRIVER(cuMemPoolSetAttribute, 11020, cudaMemPoolSetAttribute)
CUCC_DRIVER(cuMemPoolGetAccess, 11020, cudaMemPoolGetAccess)
CUCC_DRIVER(cuMemPoolSetAccess, 11020, cudaMemPoolSetAccess)

CUCC_DRIVER(cuMemGetAllocationGranularity, 10020, getGranularity)
CUCC_DRIVER(cuMemAddressReserve, 10020, reserve)
CUCC_DRIVER(cuMemAddressFree, 10020, freeAddresses)
CUCC_DRIVER(cuMemCreate, 10020, create)
CUCC_DRIVER(cuMemRelease, 10020, releasePhysical)
CUCC_DRIVER(cuMemRetainAllocationHandle, 11000, retain)
CUCC_DRIVER(cuMemGetAllocationPropertiesFromHandle, 10020, getProperties)
CUCC_DRIVER(cuMemMap, 10020, map)
CUCC_DRIVER(cuMemUnmap, 10020, unmap)
CUCC_DRIVER(cuMemGetAccess, 10020, getAccess)
CUCC_DRIVER(cuMemSetAccess, 10020, setAccesses)
CUCC_DRIVER(cuMemExportToShareableHandle, 10020, exportHandle)
CUCC_DRIVER(cuMemImportFromShareableHandle, 10020, importHandle)

CUCC_DRIVER(cuIpcGetMemHandle, 4010, cudaIpcGetMemHandle)
CUCC_DRIVER(cuIpcOpenMemHandle, 11000, cudaIpcOpenMemHandle)
CUCC_DRIVER(cuIpcCloseMemHandle, 4010, cudaIpcCloseMemHandle)
CUCC_DRIVER(cuIpcGetEventHandle, 4010, cudaIpcGetEventHandle)
CUCC_DRIVER(cuIpcOpenEventHandle, 4010, cudaIpcOpenEventHandle)
CUCC_DRIVER(cuMemPoolExportToShareableHandle, 11020, cudaMemPoolExportToShareableHandle)
CUCC_DRIVER(cuMemPoolImportFromShareableHandle, 11020, cudaMemPoolImportFromShareableHandle)
CUCC_DRIVER(cuMemPoolExportPointer, 11020, cudaMemPoolExportPointer)
CUCC_DRIVER(cuMemPoolImportPointer, 11020, cudaMemPoolImportPointer)
