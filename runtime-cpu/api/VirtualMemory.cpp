// Virtual memory management: reserving address ranges, creating physical memory, and mapping it
// into those ranges.
#include "runtime-cpu/api/entry/Entry.h"

#include "runtime-cpu/api/Reclaim.h"
#include "runtime-cpu/interop/Ipc.h"
#include "runtime-cpu/memory/VirtualMemory.h"

#include <fcntl.h>
#include <sys/stat.h>

using namespace cucc::runtime;

namespace {

void getGranularity(size_t &bytes, const CUmemAllocationProp &, CUmemAllocationGranularity_flags) {
  bytes = kMappingGranularity;
}

void reserve(char *&pointer, size_t bytes, size_t alignment, char *hint, uint64_t flags) {
  requireNoFlags(flags);
  pointer = reserveAddresses(bytes, alignment, hint);
}

void create(PhysicalHandle &handle, size_t bytes, const CUmemAllocationProp &properties,
            uint64_t flags) {
  requireNoFlags(flags);
  const auto allocate = [&] { return createPhysical(bytes, properties); };
  Context *const context = Caller::self().current;
  handle = context ? reclaimingMemory(*context, allocate) : allocate();
}

void retain(PhysicalHandle &handle, void *pointer) {
  handle = retainPhysicalAt(static_cast<char *>(pointer));
}
void getProperties(CUmemAllocationProp &properties, PhysicalHandle handle) {
  properties = propertiesOf(handle);
}

void map(char *pointer, size_t bytes, size_t offset, PhysicalHandle handle, uint64_t flags) {
  requireNoFlags(flags);
  require(!offset, cudaErrorNotSupported, "the offset must be 0");
  mapMemory(pointer, bytes, handle);
}

/// Waits for queued work before memory is unmapped or loses access. CUDA does not wait, but work
/// that a GPU would have finished by then may still be running here.
void letUsersFinish() { BusyQueues::waitUnlessStuck(BusyQueues::ends()); }

void unmap(char *pointer, size_t bytes) {
  letUsersFinish();
  unmapMemory(pointer, bytes);
}

void getAccess(unsigned long long &flags, const CUmemLocation &location, char *pointer) {
  flags = accessAt(pointer, location);
}

void setAccesses(char *pointer, size_t bytes, const CUmemAccessDesc *access, size_t count) {
  for (const CUmemAccessDesc &one : spanOf(access, count)) {
    if (reducesAccess(pointer, bytes, one))
      letUsersFinish();
    setAccess(pointer, bytes, one);
  }
}

void exportHandle(void *descriptor, PhysicalHandle handle, CUmemAllocationHandleType type,
                  uint64_t flags) {
  require(descriptor, "the place for the file descriptor is null");
  require(type == CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR, "only file descriptors can be shared");
  requireNoFlags(flags);
  *static_cast<int *>(descriptor) = exportPhysical(handle);
}

void importHandle(PhysicalHandle &handle, void *descriptor, CUmemAllocationHandleType type) {
  require(type == CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR, cudaErrorNotSupported,
          "only file descriptors can be shared");
  File file(fcntl(static_cast<int>(reinterpret_cast<intptr_t>(descriptor)), F_DUPFD_CLOEXEC, 0));
  struct stat status{};
  // F_GET_SEALS succeeds only on a memory file, so it rejects other kinds of descriptor.
  require(fstat(file.get(), &status) == 0 && fcntl(file.get(), F_GET_SEALS) >= 0,
          "the file descriptor is not that of exported memory");
  const Context *current = Caller::self().current;
  const CUmemAllocationProp properties{CU_MEM_ALLOCATION_TYPE_PINNED,
                                       type,
                                       {CU_MEM_LOCATION_TYPE_DEVICE, current ? current->device : 0},
                                       nullptr,
                                       {}};
  handle = createPhysical(status.st_size, properties, std::move(file));
}

} // namespace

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
