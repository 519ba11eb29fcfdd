#include "runtime-cpu/graph/GraphMemory.h"

#include "runtime-cpu/support/Assert.h"
#include "runtime-cpu/support/Settings.h"

namespace cucc::runtime {

struct GraphBlock {
  GraphBlock(int device, size_t bytes);
  GraphBlock(const GraphBlock &) = delete;
  ~GraphBlock();

  const int device;
  const size_t bytes;
  char *const start;

  // Accounts::mutex guards the fields below.
  size_t allocatedBytes = 0;
  unsigned launchesUnderWay = 0;
  uint64_t launches = 0;
  SyncPoint lastUse;
};

namespace {

struct Reserve {
  void resize(int device, size_t bytes) {
    if (bytes > reserved.current)
      countMemory(MemoryKind::Device, device, bytes - reserved.current);
    else
      discountMemory(MemoryKind::Device, device, reserved.current - bytes);
    // As on a GPU, the whole reserve counts as used for as long as a graph may be launched in it.
    for (Gauge *gauge : {&used, &reserved})
      gauge->add(bytes - gauge->current);
    compareWithBlocks();
  }
  void shrinkTo(int device, size_t bytes) { resize(device, std::min(bytes, reserved.current)); }

  void compareWithBlocks() {
    isExceeded = blockBytes > reserved.current + settings().hostMemory / 16;
  }

  Gauge &gauge(cudaGraphMemAttributeType which) {
    require(static_cast<unsigned>(which) <= cudaGraphMemAttrReservedMemHigh,
            "the graph memory attribute is unknown");
    return which <= cudaGraphMemAttrUsedMemHigh ? used : reserved;
  }

  Gauge used, reserved;
  size_t allocatedBytes = 0;
  /// The blocks that may have physical pages, and their total size.
  std::set<GraphBlock *> blocks;
  size_t blockBytes = 0;
  std::atomic<bool> isExceeded = false;
};

struct Accounts {
  bool isAllocated(const GraphMemory &memory) const {
    const auto found = allocated.find(memory.range.start);
    return found != allocated.end() && found->second.get() == &memory;
  }

  /// The caller must hold a reference to `memory`, whose destructor would take the lock again.
  void setAllocated(const std::shared_ptr<GraphMemory> &memory, bool isNowAllocated) {
    if (isAllocated(*memory) == isNowAllocated)
      return;
    const size_t change = isNowAllocated ? memory->bytes : -memory->bytes;
    memory->range.block->allocatedBytes += change;
    reserves[memory->range.device()].allocatedBytes += change;
    if (isNowAllocated)
      allocated.emplace(memory->range.start, memory);
    else
      allocated.erase(memory->range.start);
  }

  void noteUse(GraphBlock &block) {
    if (Reserve &reserve = reserves[block.device]; reserve.blocks.insert(&block).second) {
      reserve.blockBytes += block.bytes;
      reserve.compareWithBlocks();
    }
  }

  std::mutex mutex;
  std::unordered_map<const void *, std::weak_ptr<GraphMemory>> latest;
  std::map<const void *, std::shared_ptr<GraphMemory>> allocated;
  std::array<Reserve, kMostDevices> reserves;
};

bool isPeak(cudaGraphMemAttributeType which) {
  return which == cudaGraphMemAttrUsedMemHigh || which == cudaGraphMemAttrReservedMemHigh;
}

void discardPages(char *start, size_t bytes) {
  char *const first = alignUp(start, pageBytes());
  if (first < start + bytes)
    madvise(first, (start + bytes - first) / pageBytes() * pageBytes(), MADV_DONTNEED);
}

} // namespace

GraphBlock::GraphBlock(int device, size_t bytes)
    : device(device), bytes(bytes), start(takeUncountedMemory(bytes)) {
  addAllocation({start, bytes, MemoryKind::Device, MemorySource::Graph, nullptr, device});
}

GraphBlock::~GraphBlock() {
  const Locked<Accounts> accounts;
  if (Reserve &reserve = accounts->reserves[device]; reserve.blocks.erase(this)) {
    reserve.blockBytes -= bytes;
    reserve.shrinkTo(device, reserve.blockBytes);
  }
  removeAllocation(start, MemorySource::Graph);
  returnUncountedMemory(start);
}

GraphRange GraphRange::inNewBlock(int device, size_t bytes) {
  const auto block = std::make_shared<GraphBlock>(device, bytes);
  return {block, block->start, bytes};
}

int GraphRange::device() const { return block->device; }

std::shared_ptr<GraphMemory> GraphMemory::create(GraphRange range, size_t bytes) {
  CUCC_ASSERT(bytes <= range.bytes, "an allocation fits in its range");
  auto memory = std::make_shared<GraphMemory>(std::move(range), bytes);
  Locked<Accounts>()->latest[memory->range.start] = memory;
  return memory;
}

std::shared_ptr<GraphMemory> GraphMemory::at(const void *pointer) {
  const Locked<Accounts> accounts;
  const auto found = accounts->latest.find(pointer);
  std::shared_ptr<GraphMemory> memory =
      found == accounts->latest.end() ? nullptr : found->second.lock();
  require(memory != nullptr, "the pointer is not that of a graph's allocation node");
  return memory;
}

bool GraphMemory::isAllocatedAt(const void *pointer) {
  const Locked<Accounts> accounts;
  const auto *entry = entryAtOrBefore(accounts->allocated, pointer);
  return entry && isWithin(pointer, entry->first, entry->second->bytes);
}

GraphMemory::~GraphMemory() {
  const Locked<Accounts> accounts;
  if (const auto found = accounts->latest.find(range.start);
      found != accounts->latest.end() && found->second.expired())
    accounts->latest.erase(found);
}

void GraphMemory::free(Stream *stream) {
  const std::shared_ptr<GraphMemory> self = shared_from_this();
  const SyncPoint lastUse = stream ? stream->ordered().syncPoint() : SyncPoint();
  Locked<Accounts> accounts;
  require(accounts->isAllocated(*this),
          "the graph's allocation has been freed, or its graph has not been launched");
  accounts->setAllocated(self, false);
  if (!lastUse.isReached())
    range.block->lastUse = lastUse;
  // A later launch need not be ordered after `stream`, and may have reused the memory by the time
  // this action runs. So discard the pages only if there has been no launch since.
  const auto discard = [self, launches = range.block->launches] {
    const Locked<Accounts> relock;
    if (self->range.block->launches == launches)
      self->discardIfOverReserve();
  };
  accounts.unlock();
  if (stream)
    stream->push(discard);
  else
    discard();
}

void GraphMemory::discardIfOverReserve() const {
  if (immortal<Accounts>().reserves[range.device()].isExceeded)
    discardPages(range.start, bytes);
}

void GraphMemory::trim(int device) {
  const Locked<Accounts> accounts;
  Reserve &reserve = accounts->reserves[device];
  size_t needed = 0;
  std::erase_if(reserve.blocks, [&](const GraphBlock *block) {
    const bool isBusy = block->launchesUnderWay || !block->lastUse.isReached();
    needed += isBusy ? block->bytes : block->allocatedBytes;
    if (isBusy || block->allocatedBytes)
      return false;
    discardPages(block->start, block->bytes);
    reserve.blockBytes -= block->bytes;
    return true;
  });
  reserve.shrinkTo(device, needed);
}

uint64_t GraphMemory::attribute(int device, cudaGraphMemAttributeType which) {
  const Locked<Accounts> accounts;
  const Gauge &gauge = accounts->reserves[device].gauge(which);
  return isPeak(which) ? gauge.peak : gauge.current;
}

void GraphMemory::resetPeak(int device, cudaGraphMemAttributeType which) {
  require(isPeak(which), "only a high watermark can be reset");
  Locked<Accounts>()->reserves[device].gauge(which).resetPeak();
}

void GraphMemoryUse::noteAllocation(const std::shared_ptr<GraphMemory> &memory) {
  effects[memory].allocates = true;
  byDevice[memory->range.device()].add(memory->bytes);
}

void GraphMemoryUse::noteFree(const std::shared_ptr<GraphMemory> &memory) {
  Effect &effect = effects[memory];
  effect.frees = true;
  if (effect.allocates)
    byDevice[memory->range.device()].current -= memory->bytes;
}

void GraphMemoryUse::reserve() const {
  const Locked<Accounts> lock;
  reserveLocked();
}

void GraphMemoryUse::reserveLocked() const {
  Accounts &accounts = immortal<Accounts>();
  for (const auto &[device, bytes] : byDevice) {
    Reserve &reserve = accounts.reserves[device];
    size_t needed = reserve.allocatedBytes + bytes.peak;
    // Memory that this graph's last launch left allocated is already part of the peak, so do not
    // count it twice.
    for (const auto &[memory, effect] : effects)
      if (effect.allocates && memory->range.device() == device && accounts.isAllocated(*memory))
        needed -= memory->bytes;
    if (needed > reserve.reserved.current)
      reserve.resize(device, needed);
  }
  for (const auto &[memory, effect] : effects)
    accounts.noteUse(*memory->range.block);
}

void GraphMemoryUse::noteLaunch(bool freesOnLaunch) const {
  const Locked<Accounts> accounts;
  for (const auto &[memory, effect] : effects) {
    if (accounts->isAllocated(*memory)) {
      require(!effect.allocates || freesOnLaunch,
              "the memory that the graph's last launch allocated has not been freed");
      continue;
    }
    require(effect.allocates, "the graph frees memory that is not allocated");
    // Since it was instantiated, the graph may have gained nodes that reuse these addresses.
    require(effect.frees || !accounts->allocated.contains(memory->range.start),
            "another allocation is still using the address of one of the graph's");
  }
  reserveLocked();
  for (const auto &[memory, effect] : effects) {
    accounts->setAllocated(memory, !effect.frees);
    ++memory->range.block->launchesUnderWay;
    ++memory->range.block->launches;
  }
}

void GraphMemoryUse::noteEnd(const SyncPoint &end) const {
  const Locked<Accounts> lock;
  for (const auto &[memory, effect] : effects) {
    GraphBlock &block = *memory->range.block;
    --block.launchesUnderWay;
    block.lastUse = end;
  }
}

} // namespace cucc::runtime
