// Ownership of pages and of file descriptors.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <sys/mman.h>
#include <unistd.h>
#include <utility>

namespace cucc::runtime {

constexpr size_t kKiB = 1024, kMiB = 1024 * kKiB, kHugePage = 2 * kMiB;

inline size_t pageBytes() { return getpagesize(); }
constexpr size_t ceilDiv(size_t value, size_t divisor) { return (value + divisor - 1) / divisor; }
constexpr size_t alignUp(size_t value, size_t alignment) {
  return ceilDiv(value, alignment) * alignment;
}
inline char *alignUp(char *pointer, size_t alignment) {
  return reinterpret_cast<char *>(alignUp(reinterpret_cast<uintptr_t>(pointer), alignment));
}
inline bool isWithin(const void *pointer, const void *base, size_t bytes) {
  return reinterpret_cast<uintptr_t>(pointer) - reinterpret_cast<uintptr_t>(base) < bytes;
}

/// The last entry of an ordered map whose key is not greater than `key`, or null.
template <class Map> auto *entryAtOrBefore(Map &map, const void *key) {
  const auto next = map.upper_bound(key);
  return next == map.begin() ? nullptr : &*std::prev(next);
}

/// Returns whether a page is mapped at `address`, whatever its protection.
bool isMapped(const void *address);

/// Zeroed private pages, which cost nothing until they are touched.
class Mapping {
public:
  Mapping() = default;
  /// Maps the pages with guard pages on both sides. Throws std::bad_alloc.
  explicit Mapping(size_t bytes, size_t alignment = 1, int protection = PROT_READ | PROT_WRITE);

  char *begin() const { return usable; }
  char *end() const { return usable + usableBytes; }
  size_t size() const { return usableBytes; }
  bool contains(const void *pointer) const { return isWithin(pointer, usable, usableBytes); }

private:
  struct Unmap {
    void operator()(char *pages) const { munmap(pages, bytes); }
    size_t bytes;
  };

  std::unique_ptr<char, Unmap> reserved; ///< Includes the guard pages.
  char *usable = nullptr;
  size_t usableBytes = 0;
};

class File {
public:
  explicit File(int descriptor = -1) : descriptor(descriptor) {}
  File(File &&other) noexcept : descriptor(std::exchange(other.descriptor, -1)) {}
  File &operator=(File &&other) noexcept {
    std::swap(descriptor, other.descriptor);
    return *this;
  }
  ~File() {
    if (isOpen())
      close(descriptor);
  }

  /// Creates an anonymous file in memory. This function and mapAt throw std::bad_alloc.
  static File inMemory(size_t bytes);
  /// Maps the file, shared, over pages that the caller owns.
  void mapAt(char *pages, size_t bytes, int protection = PROT_READ | PROT_WRITE) const;

  bool isOpen() const { return descriptor >= 0; }
  int get() const { return descriptor; }
  /// Gives the descriptor up without closing it.
  int release() { return std::exchange(descriptor, -1); }

private:
  int descriptor;
};

} // namespace cucc::runtime
