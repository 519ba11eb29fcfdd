// Measures the time for which a thread has run. On a busy machine a thread may wait many
// milliseconds for a core, which says nothing about its work. Its processor clock leaves that out,
// but takes a system call to read, so it only corrects long laps.
#pragma once

#include "runtime-cpu/support/Waiting.h"

#include <algorithm>
#include <ctime>
#include <utility>

namespace cucc::runtime {

class Stopwatch {
public:
  /// Keeps what this thread has done so far from loosening the correction of its next lap. It may
  /// make the system call, at which a busy machine is apt to give the thread's core to another.
  static void discardEarlierWork() { Stopwatch().lap(); }

  void restart() { lap(); }

  /// Returns the time since the last call.
  Nanoseconds lap() {
    const Nanoseconds time = now(), elapsed = time - std::exchange(start, time);
    if (time - last.wall <= kLong) [[likely]]
      return elapsed;
    timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    const Nanoseconds processor = used.tv_sec * 1000 * kMillisecond + used.tv_nsec;
    const Nanoseconds most = processor - std::exchange(last, {time, processor}).processor;
    // In some sandboxes the processor clock moves only every 10 ms, so it cannot prove a lap short.
    return std::min(elapsed, most > 0 ? most : kLong);
  }

private:
  static constexpr Nanoseconds kLong = kMillisecond;

  struct Reading {
    Nanoseconds wall, processor;
  };
  [[gnu::tls_model("initial-exec")]] static inline thread_local Reading last{};

  Nanoseconds start = now();
};

} // namespace cucc::runtime
