#include "runtime-cpu/support/Mapping.h"

#include <algorithm>
#include <new>

namespace cucc::runtime {

bool isMapped(const void *address) {
  const uintptr_t page = reinterpret_cast<uintptr_t>(address) / pageBytes() * pageBytes();
  unsigned char isResident;
  return mincore(reinterpret_cast<void *>(page), 1, &isResident) == 0;
}

Mapping::Mapping(size_t bytes, size_t alignment, int protection) {
  constexpr size_t kGuardBytes = 64 * kKiB, kMostBytes = size_t(1) << 47;
  if (bytes > kMostBytes || alignment > kMostBytes)
    throw std::bad_alloc();
  alignment = std::max(alignment, pageBytes());
  usableBytes = alignUp(bytes, pageBytes());
  const size_t reservedBytes = usableBytes + alignment + 2 * kGuardBytes;
  void *pages =
      mmap(nullptr, reservedBytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (pages == MAP_FAILED)
    throw std::bad_alloc();
  reserved = {static_cast<char *>(pages), {reservedBytes}};
  usable = alignUp(reserved.get() + kGuardBytes, alignment);
  if (mprotect(usable, usableBytes, protection) != 0)
    throw std::bad_alloc();
}

File File::inMemory(size_t bytes) {
  File file(memfd_create("cucc", MFD_CLOEXEC));
  if (!file.isOpen() || ftruncate(file.get(), bytes) != 0)
    throw std::bad_alloc();
  return file;
}

void File::mapAt(char *pages, size_t bytes, int protection) const {
  if (mmap(pages, bytes, protection, MAP_SHARED | MAP_FIXED, descriptor, 0) == MAP_FAILED)
    throw std::bad_alloc();
}

} // namespace cucc::runtime
