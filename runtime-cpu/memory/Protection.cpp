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
  // A CUDA-aware MPI is given device pointers and reads them as host memory, so MPI programs get no
  // key.
  if (isExportedInProcess("MPI_Init") || getenv("PMIX_RANK") || getenv("PMI_RANK"))
    return;
  deviceKey = pkey_alloc(0, PKEY_DISABLE_ACCESS);
  locksDevicePages = deviceKey < 0 && observerOf(Topic::Bounds);
});

LockedPages::LockedPages(char *start, size_t bytes) : start(start) {
  const Locked<Locks> locks;
  locks->ranges[start] = bytes;
  if (!locks->openers)
    mprotect(start, bytes, PROT_NONE);
}

LockedPages::~LockedPages() { Locked<Locks>()->ranges.erase(start); }

void LockedPages::open() {
  const Locked<Locks> locks;
  if (locks->openers++ == 0)
    locks->protect(PROT_READ | PROT_WRITE);
}

void LockedPages::close() {
  const Locked<Locks> locks;
  if (--locks->openers == 0)
    locks->protect(PROT_NONE);
}

bool LockedPages::anyHolds(const void *address) {
  const Locked<Locks> locks;
  return std::ranges::any_of(locks->ranges, [&](const auto &range) {
    return isWithin(address, range.first, range.second);
  });
}

void reserveForDevice(char *pages, size_t bytes, int protection) {
  if (pkey_mprotect(pages, bytes, protection, deviceKey) != 0)
    throw std::bad_alloc();
  // A forked child cannot use the device, and inheriting the pages would make them copy-on-write.
  madvise(pages, bytes, MADV_DONTFORK);
}

} // namespace cucc::runtime
