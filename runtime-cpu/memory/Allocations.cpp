#include "runtime-cpu/memory/Allocations.h"

#include "runtime-cpu/memory/KernelHeap.h"
#include "runtime-cpu/memory/PageTable.h"
#include "runtime-cpu/support/Handles.h"
#include "runtime-cpu/support/Settings.h"

namespace cucc::runtime {
namespace {

/// CUDA promises 256 bytes, but in practice gives the alignment that textures need.
constexpr size_t kAlignment = 512;

struct Heaps {
  Heap &of(MemoryKind kind) { return kind == MemoryKind::Device ? device : shared; }
  /// Managed and pinned memory count against the host, whose counter is the last in `used`.
  size_t &usedOf(MemoryKind kind, int ordinal) {
    return kind == MemoryKind::Device ? used[ordinal] : used.back();
  }

  size_t &requireRoom(MemoryKind kind, int ordinal, size_t bytes) {
    const size_t capacity =
        kind == MemoryKind::Device ? settings().deviceMemory : settings().hostMemory;
    require(bytes <= capacity - usedOf(kind, ordinal), cudaErrorMemoryAllocation,
            "the allocation is larger than the memory that is free");
    return usedOf(kind, ordinal);
  }

  std::mutex mutex;
  Heap device{Heap::Visibility::DeviceOnly, kAlignment},
      shared{Heap::Visibility::Everyone, kAlignment};
  std::vector<size_t> used = std::vector<size_t>(settings().devices + 1);
};

struct Table {
  SpinLock mutex;
  std::unordered_map<const void *, Allocation> byBase;
  PageTable<Allocation> byAddress;
  /// All constant memory lies between these bounds, so isConstantMemory can reject most pointers
  /// without the lock.
  std::atomic<const void *> firstConstant = reinterpret_cast<void *>(UINTPTR_MAX),
                            lastConstant = nullptr;
};

} // namespace

char *takeMemory(MemoryKind kind, int device, size_t bytes) {
  const Locked<Heaps> heaps;
  size_t &used = heaps->requireRoom(kind, device, bytes);
  char *pointer = heaps->of(kind).allocate(bytes);
  used += bytes;
  return pointer;
}

void returnMemory(MemoryKind kind, int device, void *pointer) {
  const Locked<Heaps> heaps;
  heaps->usedOf(kind, device) -= heaps->of(kind).free(pointer);
}

char *takeUncountedMemory(size_t bytes) {
  require(bytes <= settings().deviceMemory, cudaErrorMemoryAllocation,
          "the allocation is larger than the device's memory");
  return Locked<Heaps>()->device.allocate(bytes);
}

void returnUncountedMemory(void *pointer) { Locked<Heaps>()->device.free(pointer); }

size_t usedMemory(int device) { return Locked<Heaps>()->used[device]; }

void countMemory(MemoryKind kind, int device, size_t bytes) {
  Locked<Heaps>()->requireRoom(kind, device, bytes) += bytes;
}

void discountMemory(MemoryKind kind, int device, size_t bytes) {
  Locked<Heaps>()->usedOf(kind, device) -= bytes;
}

bool isInHeap(const void *pointer) {
  const Locked<Heaps> heaps;
  return heaps->device.holds(pointer) || heaps->shared.holds(pointer);
}

bool isDeviceAddress(Context &context, const void *pointer) {
  return findAllocation(pointer) || isInHeap(pointer) || context.part<KernelHeap>().holds(pointer);
}

SharedSegment shareSegment(const void *pointer, const std::function<void()> &stopWriters) {
  Locked<Heaps> heaps;
  if (!heaps->device.isShared(pointer)) {
    // The running commands may need the lock before they can end.
    heaps.unlock();
    stopWriters();
    heaps.lock();
  }
  return heaps->device.share(pointer);
}

bool addAllocation(Allocation allocation, const StreamOrder &order) {
  Locked<Table> table;
  if (table->byAddress.anyOverlaps(allocation))
    return false;
  allocation.id = nextSerial();
  table->byAddress.add(table->byBase.emplace(allocation.base, allocation).first->second);
  if (allocation.kind == MemoryKind::Constant) {
    table->firstConstant = std::min<const void *>(table->firstConstant, allocation.base);
    table->lastConstant = std::max<const void *>(table->lastConstant, allocation.end());
  }
  table.unlock();
  if (Observer *observer = observerOf(Topic::Memory))
    observer->onAllocate(allocation, order);
  return true;
}

std::optional<Allocation> removeAllocation(const void *base, MemorySource source,
                                           const StreamOrder &order) {
  Locked<Table> table;
  const auto found = table->byBase.find(base);
  if (found == table->byBase.end() || found->second.source != source)
    return std::nullopt;
  table->byAddress.remove(found->second);
  const Allocation allocation = table->byBase.extract(found).mapped();
  table.unlock();
  if (Observer *observer = observerOf(Topic::Memory))
    observer->onFree(base, order);
  return allocation;
}

std::optional<Allocation> findAllocation(const void *pointer) {
  const Locked<Table> table;
  const Allocation *found = table->byAddress.find(pointer);
  return found ? std::optional(*found) : std::nullopt;
}

void setSynchronousTransfers(const void *pointer, bool synchronous) {
  deref(Locked<Table>()->byAddress.find(pointer), "the pointer must lie in an allocation")
      .synchronousTransfers = synchronous;
}

bool isConstantMemory(const void *pointer) {
  Table &table = immortal<Table>();
  if (pointer < table.firstConstant || pointer >= table.lastConstant)
    return false;
  const std::optional<Allocation> allocation = findAllocation(pointer);
  return allocation && allocation->kind == MemoryKind::Constant;
}

char *allocate(Context &context, MemoryKind kind, size_t bytes, unsigned flags,
               MemorySource source) {
  if (bytes == 0)
    return nullptr;
  char *base = takeMemory(kind, context.device, bytes);
  addAllocation({base, bytes, kind, source, &context, context.device, flags});
  return base;
}

void deallocate(const void *base, MemorySource source) {
  const std::optional<Allocation> allocation = removeAllocation(base, source);
  require(allocation.has_value(),
          "the pointer must be the start of a live allocation that this call can free");
  returnMemory(allocation->kind, allocation->device, allocation->base);
}

void freeAllocationsOf(Context &context) {
  if (Observer *observer = observerOf(Topic::Memory))
    observer->onReset(context);
  context.part<KernelHeap>().clear();
  const Locked<Table> table;
  std::erase_if(table->byBase, [&](const auto &entry) {
    const Allocation &allocation = entry.second;
    if (allocation.context != &context)
      return false;
    table->byAddress.remove(allocation);
    if (allocation.source == MemorySource::Heap)
      returnMemory(allocation.kind, allocation.device, allocation.base);
    return true;
  });
}

} // namespace cucc::runtime
