// The heap of malloc and new in device code.
#pragma once

#include "runtime-cpu/memory/Heap.h"
#include "runtime-cpu/support/Waiting.h"

#include <optional>

namespace cucc::runtime {

class KernelHeap {
public:
  /// Null if that would exceed the capacity.
  void *allocate(size_t bytes) noexcept {
    const std::lock_guard lock(mutex);
    bytes = std::max<size_t>(bytes, 1);
    if (bytes > capacity - used)
      return nullptr;
    try {
      if (!heap)
        heap.emplace(Heap::Visibility::DeviceOnly, 16);
      void *pointer = heap->allocate(bytes);
      used += bytes;
      return pointer;
    } catch (const std::bad_alloc &) {
      return nullptr;
    }
  }

  bool free(void *pointer) {
    const std::lock_guard lock(mutex);
    const size_t bytes = heap ? heap->free(pointer) : 0;
    used -= bytes;
    return bytes;
  }

  bool holds(const void *pointer) {
    const std::lock_guard lock(mutex);
    return heap && heap->holds(pointer);
  }

  /// Returns false once the heap has been used.
  bool setCapacity(size_t bytes) {
    const std::lock_guard lock(mutex);
    if (!heap)
      capacity = bytes;
    return capacity == bytes;
  }

  void clear() {
    const std::lock_guard lock(mutex);
    heap.reset();
    used = 0;
  }

private:
  SpinLock mutex;
  size_t capacity = 0, used = 0;
  std::optional<Heap> heap;
};

} // namespace cucc::runtime
