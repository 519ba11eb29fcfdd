// Tells any thread whether some other thread is in a scope of a certain kind.
#pragma once

#include "runtime-cpu/support/Cpu.h"

#include <atomic>

namespace cucc::runtime {

/// Counts its live objects, in all threads. `Kind` only gives each use a count of its own.
template <class Kind> class Counted {
public:
  Counted() { ++count; }
  Counted(const Counted &) = delete;
  ~Counted() { --count; }

  static bool anyExists() { return count != 0; }

private:
  alignas(cpu::kCacheLine) static inline std::atomic<unsigned> count = 0;
};

} // namespace cucc::runtime
