// Queries about pointers and device variables.
#include "runtime-cpu/api/entry/Entry.h"

#include "runtime-cpu/api/Copies.h"
#include "runtime-cpu/graph/Capture.h"
#include "runtime-cpu/memory/VirtualMemory.h"

using namespace cucc::runtime;

namespace {

Allocation requireHostAllocation(const void *pointer) {
  const std::optional<Allocation> allocation = findAllocation(pointer);
  require(allocation && allocation->kind >= MemoryKind::Managed,
          "the pointer is not in pinned or managed memory");
  return *allocation;
}

void getDevicePointer(Context &, void *&device, void *host, unsigned flags) {
  requireNoFlags(flags);
  require(requireHostAllocation(host).kind == MemoryKind::Pinned, "the memory is not pinned");
  device = host;
}

void getHostFlags(Context &, unsigned &flags, void *host) {
  const Allocation allocation = requireHostAllocation(host);
  // The device can address all host memory, so all of it counts as mapped.
  flags = cudaHostAllocMapped | (allocation.kind == MemoryKind::Pinned ? allocation.flags : 0);
}

void getAddressRange(Context &, char **base, size_t *bytes, const void *pointer) {
  const std::optional<Allocation> allocation = findAllocation(pointer);
  require(allocation.has_value(), cudaErrorSymbolNotFound, "the pointer is not in an allocation");
  storeIfWanted(base, allocation->base);
  storeIfWanted(bytes, allocation->bytes);
}

void getSymbolAddress(Context &, void *&pointer, const void *symbol) {
  pointer = requireVariable(symbol).address;
}
void getSymbolSize(Context &, size_t &bytes, const void *symbol) {
  bytes = requireVariable(symbol).bytes;
}

void getRuntimeAttributes(cudaPointerAttributes &attributes, const void *pointer) {
  initialise();
  void *address = const_cast<void *>(pointer);
  attributes = {cudaMemoryTypeUnregistered, cudaInvalidDeviceId, nullptr, address, {}};
  const std::optional<Allocation> allocation = findAllocation(pointer);
  // A graph's allocation exists only from a launch of the graph until it is freed.
  if (!allocation || (allocation->source == MemorySource::Graph && !Capture::isAnyActive() &&
                      !GraphMemory::isAllocatedAt(pointer)))
    return;
  attributes.type = allocation->kind == MemoryKind::Managed  ? cudaMemoryTypeManaged
                    : allocation->kind == MemoryKind::Pinned ? cudaMemoryTypeHost
                                                             : cudaMemoryTypeDevice;
  attributes.device = allocation->device;
  attributes.devicePointer = address;
  attributes.hostPointer = allocation->kind >= MemoryKind::Managed ? address : nullptr;
}

// The driver API's attributes

/// Stores one attribute of `pointer` in `value`. Most attributes are zero for a pointer that CUDA
/// does not know.
void readAttribute(void *value, CUpointer_attribute attribute, void *pointer,
                   const std::optional<Allocation> &found) {
  const Allocation allocation = found.value_or(Allocation{.base = nullptr,
                                                          .bytes = 0,
                                                          .kind = MemoryKind::Device,
                                                          .source = MemorySource::Registered,
                                                          .device = CU_DEVICE_INVALID});
  const std::optional<MappedMemory> mapped =
      allocation.source == MemorySource::Mapped ? findMappedMemory(pointer) : std::nullopt;
  const auto store = [&]<class T>(T result) {
    deref(static_cast<T *>(value), "the place for the value is null") = result;
  };
  switch (attribute) {
  case CU_POINTER_ATTRIBUTE_CONTEXT:
    if (found && allocation.source == MemorySource::Variable)
      return store(Context::holderOf(allocation.variableSet).handle);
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
    return store(
        int(allocation.source == MemorySource::Heap && allocation.kind == MemoryKind::Device));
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
    refuse(cudaErrorNotSupported, "this attribute of a pointer is not supported");
  }
}

/// Like findAllocation, but also finds mapped virtual memory to which no access has been granted.
std::optional<Allocation> describePointer(const void *pointer) {
  if (const std::optional<Allocation> allocation = findAllocation(pointer))
    return allocation;
  const std::optional<MappedMemory> mapped = findMappedMemory(pointer);
  return mapped ? std::optional(mapped->allocation) : std::nullopt;
}

void getAttribute(void *value, CUpointer_attribute attribute, void *pointer) {
  const std::optional<Allocation> allocation = describePointer(pointer);
  require(allocation.has_value(), "the pointer is not in an allocation");
  require(attribute != CU_POINTER_ATTRIBUTE_HOST_POINTER || allocation->kind >= MemoryKind::Managed,
          "device memory has no address on the host");
  readAttribute(value, attribute, pointer, allocation);
}

void getAttributes(unsigned count, CUpointer_attribute *attributes, void **values, void *pointer) {
  require(attributes && values, "the arrays must not be null");
  const std::optional<Allocation> allocation = describePointer(pointer);
  for (unsigned i = 0; i < count; ++i)
    readAttribute(values[i], attributes[i], pointer, allocation);
}

void setAttribute(const void *value, CUpointer_attribute attribute, void *pointer) {
  require(attribute == CU_POINTER_ATTRIBUTE_SYNC_MEMOPS, "only SYNC_MEMOPS can be set");
  setSynchronousTransfers(pointer, deref(static_cast<const int *>(value), "the value is null"));
}

} // namespace

CUCC_SHARED(cudaHostGetDevicePointer, cuMemHostGetDevicePointer, 3020, getDevicePointer)
CUCC_SHARED(cudaHostGetFlags, cuMemHostGetFlags, 2030, getHostFlags)
CUCC_DRIVER(cuMemGetAddressRange, 3020, getAddressRange)
CUCC_RUNTIME(cudaGetSymbolAddress, getSymbolAddress)
CUCC_RUNTIME(cudaGetSymbolSize, getSymbolSize)
CUCC_RUNTIME(cudaPointerGetAttributes, getRuntimeAttributes)
CUCC_DRIVER(cuPointerGetAttribute, 4000, getAttribute)
CUCC_DRIVER(cuPointerGetAttributes, 7000, getAttributes)
CUCC_DRIVER(cuPointerSetAttribute, 6000, setAttribute)
