// The memory of allocation nodes.
//
// An allocation's address is fixed when its node is created. The allocation lies in a block of
// addresses, which later nodes of the graph may reuse after a free node.
//
// Blocks do not count against the device's memory. Instead each device has one reserve, which all
// graphs share, and only the reserve counts. A launch grows the reserve to hold the graph's peak
// usage plus the allocations that other launches have left live, and a trim shrinks it. While the
// blocks in use are much larger than the reserve, each free returns its pages to the system.
#pragma once

#include "runtime-cpu/stream/Pool.h"

namespace cucc::runtime {

struct GraphBlock;

/// A part of a block.
struct GraphRange {
  static GraphRange inNewBlock(int device, size_t bytes);
  int device() const;
  char *end() const { return start + bytes; }

  std::shared_ptr<GraphBlock> block;
  char *start;
  size_t bytes;
};

class GraphMemory : public std::enable_shared_from_this<GraphMemory> {
public:
  static constexpr size_t kAlignment = 512;

  static std::shared_ptr<GraphMemory> create(GraphRange range, size_t bytes);
  /// Returns the most recently created allocation that starts at `pointer`. Refuses a pointer that
  /// did not come from an allocation node.
  static std::shared_ptr<GraphMemory> at(const void *pointer);
  /// Whether `pointer` lies in memory that a launch has allocated, and nothing has freed since.
  static bool isAllocatedAt(const void *pointer);

  GraphMemory(GraphRange range, size_t bytes) : range(std::move(range)), bytes(bytes) {}
  GraphMemory(const GraphMemory &) = delete;
  ~GraphMemory();

  /// Frees the memory from a stream rather than by a free node. If `stream` is null, no work may
  /// still be using the memory.
  void free(Stream *stream);
  /// Gives the pages of this just-freed memory back to the system if the blocks in use are much
  /// larger than the reserve.
  void discardIfOverReserve() const;

  static void trim(int device);
  static uint64_t attribute(int device, cudaGraphMemAttributeType which);
  static void resetPeak(int device, cudaGraphMemAttributeType which);

  const GraphRange range;
  const size_t bytes; ///< The size that was asked for, which may be less than the range's.
};

/// Describes the memory that each launch of one graph allocates and frees.
class GraphMemoryUse {
public:
  /// noteAllocation and noteFree must be called in the order in which the nodes run.
  void noteAllocation(const std::shared_ptr<GraphMemory> &memory);
  void noteFree(const std::shared_ptr<GraphMemory> &memory);
  bool isEmpty() const { return effects.empty(); }

  void reserve() const;
  /// Accounts for a launch, or refuses it and changes nothing. The launch's memory stays in use
  /// until the sync point given to noteEnd() is reached.
  void noteLaunch(bool freesOnLaunch) const;
  void noteEnd(const SyncPoint &end) const;

private:
  struct Effect {
    bool allocates = false, frees = false;
  };

  void reserveLocked() const;

  std::map<std::shared_ptr<GraphMemory>, Effect> effects;
  std::map<int, Gauge> byDevice;
};

} // namespace cucc::runtime
