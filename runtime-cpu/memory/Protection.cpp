#include "runtime-cpu/memory/Protection.h"

#include "runtime-cpu/memory/Allocations.h"
#include "runtime-cpu/sanitizer/Hooks.h"
#include "runtime-cpu/support/Error.h"
#include "runtime-cpu/support/Lifetime.h"
#include "runtime-cpu/support/Symbols.h"
#include "runtime-cpu/support/Trace.h"

namespace cucc::runtime {

namespace {

struct Locks {
  void protect(int protection) const {
    for (const auto &[start, bytes] : ranges)
      mprotect(start, bytes, protection);
  }

  std::mutex mutex;
  std::map<char *, size_t> ranges;
  unsigned openers = 0;
};

} // namespace

int deviceKey = -1;
bool locksDevicePages = false;

void allocateDeviceKey() {
  // A CUDA-aware MPI is given device pointers, and here it reads them as host memory.
  if (isExportedInProcess("MPI_Init") || getenv("PMIX_RANK") || getenv("PMI_RANK"))
    return;
  deviceKey = pkey_alloc(0, PKEY_DISABLE_ACCESS);
  locksDevicePages = deviceKey < 0 && sanitizer::checksAddresses();
}

LockedPages::LockedPages(char *start, size_t bytes) : start(start) {
  Locks &locks = immortal<Locks>();
  const std::lock_guard lock(locks.mutex);
  locks.ranges[start] = bytes;
  if (!locks.openers)
    mprotect(start, bytes, PROT_NONE);
}

LockedPages::~LockedPages() {
  Locks &locks = immortal<Locks>();
  const std::lock_guard lock(locks.mutex);
  locks.ranges.erase(start);
}

void LockedPages::open() {
  Locks &locks = immortal<Locks>();
  const std::lock_guard lock(locks.mutex);
  if (locks.openers++ == 0)
    locks.protect(PROT_READ | PROT_WRITE);
}

void LockedPages::close() {
  Locks &locks = immortal<Locks>();
  const std::lock_guard lock(locks.mutex);
  if (--locks.openers == 0)
    locks.protect(PROT_NONE);
}

bool LockedPages::anyHolds(const void *address) {
  Locks &locks = immortal<Locks>();
  const std::lock_guard lock(locks.mutex);
  return std::ranges::any_of(locks.ranges, [&](const auto &range) {
    return isWithin(address, range.first, range.second);
  });
}

void reserveForDevice(char *pages, size_t bytes, int protection) {
  if (pkey_mprotect(pages, bytes, protection, deviceKey) != 0)
    throw std::bad_alloc();
  // A child cannot use the device, and would make every page copy-on-write.
  madvise(pages, bytes, MADV_DONTFORK);
}

void explainHostAccess(const void *address) {
  const Trace trace = Trace::interrupted();
  if (sanitizer::checksAddresses())
    return sanitizer::reportHostAccess(address, trace);
  const std::string where = atLine(trace.places());
  const char *advice = "only kernels and CUDA's copies may";
  if (const std::optional<Allocation> allocation = findAllocation(address))
    report("host code%s touched device memory at %p, %zu bytes into the allocation of %zu bytes at "
           "%p; %s",
           where.c_str(), address, static_cast<const char *>(address) - allocation->base,
           allocation->bytes, allocation->base, advice);
  else
    report("host code%s touched device memory at %p; %s", where.c_str(), address, advice);
}

} // namespace cucc::runtime
