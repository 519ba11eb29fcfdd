// The memory of an allocation node. Its address is fixed for as long as a graph or the program can
// use it. It is allocated, in the program's eyes, from a launch until it is freed. It
// counts in the device's attributes from a launch until it is trimmed.
#pragma once

#include "runtime-cpu/core/Stream.h"

namespace cucc::runtime {

class GraphMemory : public std::enable_shared_from_this<GraphMemory> {
public:
  static std::shared_ptr<GraphMemory> create(int device, size_t bytes);
  /// Refuses a pointer that is not an allocation node's.
  static std::shared_ptr<GraphMemory> at(const void *pointer);
  GraphMemory(int device, size_t bytes);
  GraphMemory(const GraphMemory &) = delete;
  ~GraphMemory();

  bool isAllocated() const;
  void setAllocated(bool allocated);

  static void trim(int device);
  static uint64_t attribute(int device, cudaGraphMemAttributeType which);
  static void resetPeak(int device, cudaGraphMemAttributeType which);

  const int device;
  const size_t bytes;
  char *const pointer;

private:
  std::shared_ptr<GraphMemory> selfWhileAllocated;
  bool isCounted = false;
};

} // namespace cucc::runtime
