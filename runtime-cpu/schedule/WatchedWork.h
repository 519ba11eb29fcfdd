// Lets a running command learn that it is taking long, without reading the clock itself. The
// monitor thread calls it back every few milliseconds.
#pragma once

#include "runtime-cpu/support/Waiting.h"

#include <boost/intrusive/list_hook.hpp>

#include <functional>

namespace cucc::runtime {

class WatchedWork : public boost::intrusive::list_base_hook<> {
public:
  /// No call of `inspect(time)` outlasts this object.
  explicit WatchedWork(std::function<void(Nanoseconds)> inspect);
  WatchedWork(const WatchedWork &) = delete;
  ~WatchedWork();

  static void inspectAll();
  /// Counts the calls of inspectAll. It is a clock that costs one load to read.
  static uint64_t rounds() { return roundCount.value.load(std::memory_order_relaxed); }

private:
  struct alignas(cpu::kCacheLine) Counter {
    std::atomic<uint64_t> value;
  };
  static inline Counter roundCount{0};

  const std::function<void(Nanoseconds)> inspect;
};

} // namespace cucc::runtime
