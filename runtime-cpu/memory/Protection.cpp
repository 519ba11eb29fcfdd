#include "runtime-cpu/memory/Protection.h"

#include "runtime-cpu/memory/Allocations.h"
#include "runtime-cpu/support/Error.h"

#include <dlfcn.h>

namespace cucc::runtime {

int deviceKey = -1;

void allocateDeviceKey() {
  // A CUDA-aware MPI is given device pointers, and here it reads them as host memory.
  if (!dlsym(RTLD_DEFAULT, "MPI_Init") && !getenv("PMIX_RANK") && !getenv("PMI_RANK"))
    deviceKey = pkey_alloc(0, PKEY_DISABLE_ACCESS);
}

void reserveForDevice(char *pages, size_t bytes, int protection) {
  if (pkey_mprotect(pages, bytes, protection, deviceKey) != 0)
    throw std::bad_alloc();
  // A child cannot use the device, and would make every page copy-on-write.
  madvise(pages, bytes, MADV_DONTFORK);
}

void explainHostAccess(const void *address) {
  const char *advice = "only kernels and CUDA's copies may";
  if (const std::optional<Allocation> allocation = findAllocation(address))
    report("host code touched device memory at %p, %zu bytes into the allocation of %zu bytes at "
           "%p; %s",
           address, static_cast<const char *>(address) - allocation->base, allocation->bytes,
           allocation->base, advice);
  else
    report("host code touched device memory at %p; %s", address, advice);
}

} // namespace cucc::runtime
