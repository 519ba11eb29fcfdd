// The handles that programs hold. A handle is a slot index and a serial number that is never
// reused, so a stale, null or foreign handle is recognised in constant time and without a lock.
#pragma once

#include "runtime-cpu/support/Error.h"
#include "runtime-cpu/support/Lifetime.h"

#include <array>
#include <atomic>
#include <bit>
#include <memory>
#include <mutex>
#include <vector>

namespace cucc::runtime {

inline uint64_t nextSerial() {
  static std::atomic<uint64_t> serial = 0;
  return ++serial;
}

/// The live objects of type T. `kInvalid` is the error for a handle that names none of them.
template <class T, class Handle, cudaError_t kInvalid = cudaErrorInvalidResourceHandle>
class Handles {
public:
  static Handle add(std::shared_ptr<T> object) {
    Handles &table = immortal<Handles>();
    const std::lock_guard lock(table.mutex);
    const uint64_t index = table.takeSlot(), value = nextSerial() << kIndexBits | index;
    Slot &slot = *table.slotAt(index);
    slot.object = std::move(object);
    slot.handle.store(value, std::memory_order_release);
    return std::bit_cast<Handle>(value);
  }

  /// Returns null if the handle is not live.
  static const std::shared_ptr<T> *find(Handle handle) {
    const auto value = std::bit_cast<uint64_t>(handle);
    Slot *slot = immortal<Handles>().slotAt(value % kCapacity);
    return value && slot && slot->handle.load(std::memory_order_acquire) == value ? &slot->object
                                                                                  : nullptr;
  }

  static const std::shared_ptr<T> &share(Handle handle) {
    const std::shared_ptr<T> *object = find(handle);
    if (!object) [[unlikely]]
      refuseHandle(kInvalid, typeid(T));
    return *object;
  }

  static T &get(Handle handle) { return *share(handle); }

  static std::shared_ptr<T> remove(Handle handle) {
    Handles &table = immortal<Handles>();
    const std::lock_guard lock(table.mutex);
    if (!find(handle))
      refuseHandle(kInvalid, typeid(T));
    return table.vacate(std::bit_cast<uint64_t>(handle) % kCapacity);
  }

  template <class Predicate> static void removeIf(Predicate matches) {
    Handles &table = immortal<Handles>();
    std::vector<std::shared_ptr<T>> removed; // These are destroyed after the lock is released.
    const std::lock_guard lock(table.mutex);
    for (uint64_t index = 0; index < table.used; ++index)
      if (const std::shared_ptr<T> &object = table.slotAt(index)->object;
          object && matches(*object))
        removed.push_back(table.vacate(index));
  }

private:
  /// Slots lie in pages that never move, so that `find` needs no lock.
  static constexpr uint64_t kIndexBits = 22, kCapacity = 1 << kIndexBits, kPageSlots = 1024;

  struct Slot {
    std::atomic<uint64_t> handle = 0;
    std::shared_ptr<T> object;
  };

  Slot *slotAt(uint64_t index) {
    Slot *page = pages[index / kPageSlots].load(std::memory_order_acquire);
    return page ? page + index % kPageSlots : nullptr;
  }

  uint64_t takeSlot() {
    if (!vacant.empty()) {
      const uint64_t index = vacant.back();
      vacant.pop_back();
      return index;
    }
    require(used < kCapacity, cudaErrorMemoryAllocation, "too many handles of this kind are live");
    if (used % kPageSlots == 0)
      pages[used / kPageSlots] = new Slot[kPageSlots];
    return used++;
  }

  std::shared_ptr<T> vacate(uint64_t index) {
    vacant.push_back(index);
    slotAt(index)->handle = 0;
    return std::move(slotAt(index)->object);
  }

  std::mutex mutex;
  uint64_t used = 0;
  std::vector<uint64_t> vacant;
  std::array<std::atomic<Slot *>, kCapacity / kPageSlots> pages{};
};

} // namespace cucc::runtime
