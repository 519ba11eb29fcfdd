#include "runtime-cpu/graph/GraphMemory.h"

#include "runtime-cpu/memory/Allocations.h"
#include "runtime-cpu/memory/Pool.h"

namespace cucc::runtime {
namespace {

struct Books {
  std::mutex mutex;
  std::unordered_map<const void *, std::weak_ptr<GraphMemory>> byAddress;
  std::map<int, Gauge> used, reserved;

  void count(int device, uint64_t change) {
    used[device].add(change);
    reserved[device].add(change);
  }

  Gauge &gauge(int device, cudaGraphMemAttributeType which) {
    require(static_cast<unsigned>(which) <= cudaGraphMemAttrReservedMemHigh);
    return (which <= cudaGraphMemAttrUsedMemHigh ? used : reserved)[device];
  }
};

bool isPeak(cudaGraphMemAttributeType which) {
  return which == cudaGraphMemAttrUsedMemHigh || which == cudaGraphMemAttrReservedMemHigh;
}

} // namespace

std::shared_ptr<GraphMemory> GraphMemory::create(int device, size_t bytes) {
  require(bytes);
  auto memory = std::make_shared<GraphMemory>(device, bytes);
  Books &books = immortal<Books>();
  const std::lock_guard lock(books.mutex);
  books.byAddress[memory->pointer] = memory;
  return memory;
}

std::shared_ptr<GraphMemory> GraphMemory::at(const void *pointer) {
  Books &books = immortal<Books>();
  const std::lock_guard lock(books.mutex);
  const auto found = books.byAddress.find(pointer);
  require(found != books.byAddress.end());
  std::shared_ptr<GraphMemory> memory = found->second.lock();
  require(memory != nullptr);
  return memory;
}

GraphMemory::GraphMemory(int device, size_t bytes)
    : device(device), bytes(bytes), pointer(takeMemory(MemoryKind::Device, device, bytes)) {
  addAllocation({pointer, bytes, MemoryKind::Device, Origin::Graph, nullptr, device});
}

GraphMemory::~GraphMemory() {
  Books &books = immortal<Books>();
  const std::lock_guard lock(books.mutex);
  books.byAddress.erase(pointer);
  if (isCounted)
    books.count(device, -bytes);
  removeAllocation(pointer, Origin::Graph);
  returnMemory(MemoryKind::Device, device, pointer);
}

bool GraphMemory::isAllocated() const {
  const std::lock_guard lock(immortal<Books>().mutex);
  return selfWhileAllocated != nullptr;
}

void GraphMemory::setAllocated(bool allocated) {
  const std::shared_ptr<GraphMemory> self = shared_from_this();
  Books &books = immortal<Books>();
  const std::lock_guard lock(books.mutex);
  if (!std::exchange(isCounted, true))
    books.count(device, bytes);
  selfWhileAllocated = allocated ? self : nullptr;
}

void GraphMemory::trim(int device) {
  Books &books = immortal<Books>();
  std::vector<std::shared_ptr<GraphMemory>> live; // A destructor would take the lock.
  const std::lock_guard lock(books.mutex);
  for (const auto &[pointer, weak] : books.byAddress)
    if (GraphMemory *memory = live.emplace_back(weak.lock()).get();
        memory && memory->device == device && !memory->selfWhileAllocated &&
        std::exchange(memory->isCounted, false))
      books.count(device, -memory->bytes);
}

uint64_t GraphMemory::attribute(int device, cudaGraphMemAttributeType which) {
  Books &books = immortal<Books>();
  const std::lock_guard lock(books.mutex);
  const Gauge &gauge = books.gauge(device, which);
  return isPeak(which) ? gauge.peak : gauge.current;
}

void GraphMemory::resetPeak(int device, cudaGraphMemAttributeType which) {
  require(isPeak(which));
  Books &books = immortal<Books>();
  const std::lock_guard lock(books.mutex);
  books.gauge(device, which).resetPeak();
}

} // namespace cucc::runtime
