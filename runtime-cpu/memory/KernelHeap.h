// The heap behind malloc and new in device code. Each context has its own (see Context::part).
#pragma once

#include "runtime-cpu/device/Context.h"
#include "runtime-cpu/memory/Heap.h"
#include "runtime-cpu/support/Waiting.h"

namespace cucc::runtime {

class KernelHeap {
public:
  static constexpr auto kSlot = Context::kKernelHeapSlot;
  explicit KernelHeap(const Context &context) : context(context) {}

  /// Returns null if the heap would exceed cudaLimitMallocHeapSize.
  void *allocate(size_t bytes, size_t boundary) noexcept try {
    constexpr size_t kAlignment = 16;
    const std::lock_guard lock(mutex);
    bytes = std::max<size_t>(bytes, 1);
    if (std::max(bytes, boundary) > context.limit(cudaLimitMallocHeapSize) - used)
      return nullptr;
    if (!heap)
      heap.emplace(Heap::Visibility::DeviceOnly, kAlignment);
    void *pointer = heap->allocate(bytes, boundary);
    used += bytes;
    return pointer;
  } catch (const std::bad_alloc &) {
    return nullptr;
  }

  /// Returns false if `pointer` is not an allocation of this heap.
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

  bool hasBeenUsed() {
    const std::lock_guard lock(mutex);
    return heap.has_value();
  }

  void clear() {
    const std::lock_guard lock(mutex);
    heap.reset();
    used = 0;
  }

private:
  const Context &context;
  SpinLock mutex;
  size_t used = 0;
  std::optional<Heap> heap;
};

} // namespace cucc::runtime
