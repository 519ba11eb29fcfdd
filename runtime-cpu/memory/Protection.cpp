#include "runtime-cpu/memory/Protection.h"

#include "runtime-cpu/device/Observer.h"
#include "runtime-cpu/device/Process.h"
#include "runtime-cpu/support/Lifetime.h"
#include "runtime-cpu/support/Symbols.h"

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

static const StartupStep kAllocateDeviceKey([] {
  // A CUDA-aware MPI is given device pointers, and here it reads them as host memory.
  if (isExportedInProcess("MPI_Init") || getenv("PMIX_RANK") || getenv("PMI_RANK"))
    return;
  deviceKey = pkey_alloc(0, PKEY_DISABLE_ACCESS);
  locksDevicePages = deviceKey < 0 && observerOf(Topic::Bounds);
});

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

} // namespace cucc::runtime
