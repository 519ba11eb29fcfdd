// Helps to distinguish a queue that is only slow from one that may be waiting for the host.
#pragma once

#include "runtime-cpu/support/Cpu.h"

#include <atomic>

namespace cucc::runtime {

/// Lives while work runs that is not known to end by itself, such as a kernel that polls memory.
class OpenEndedWork {
public:
  OpenEndedWork() { ++count; }
  OpenEndedWork(const OpenEndedWork &) = delete;
  ~OpenEndedWork() { --count; }

  static bool isAnyRunning() { return count != 0; }

private:
  alignas(cpu::kCacheLine) static inline std::atomic<unsigned> count = 0;
};

} // namespace cucc::runtime
