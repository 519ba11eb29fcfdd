#include "runtime-cpu/graph/GraphMemory.h"

#include "runtime-cpu/memory/Allocations.h"
#include "runtime-cpu/memory/Pool.h"

namespace cucc::runtime {
namespace {

struct Books {
  std::mutex mutex;
  std::unordered_map<const void *, std::weak_ptr<GraphMemory>> byAddress;
  std::map<int, Gauge> used, reserved;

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
  books.reserved[device].add(bytes);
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
  books.reserved[device].current -= bytes;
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
  if (allocated && !selfWhileAllocated)
    books.used[device].add(bytes);
  else if (!allocated && selfWhileAllocated)
    books.used[device].current -= bytes;
  selfWhileAllocated = allocated ? self : nullptr;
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
