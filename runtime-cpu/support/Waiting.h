// The ways in which a thread waits for another: spinning, yielding and sleeping.
#pragma once

#include "runtime-cpu/support/Cpu.h"

#include <atomic>
#include <chrono>
#include <climits>
#include <linux/futex.h>
#include <mutex>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace cucc::runtime {

using Nanoseconds = int64_t;
constexpr Nanoseconds kMicrosecond = 1000, kMillisecond = 1000 * kMicrosecond;

inline Nanoseconds now() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

// sleepWhile and wakeSleepers use the futex directly, because std::atomic::wait would spin again
// after the caller has decided to sleep.
inline void sleepWhile(std::atomic<uint32_t> &word, uint32_t value) {
  while (word.load() == value)
    syscall(SYS_futex, &word, FUTEX_WAIT_PRIVATE, value, nullptr);
}
inline void wakeSleepers(std::atomic<uint32_t> &word) {
  syscall(SYS_futex, &word, FUTEX_WAKE_PRIVATE, INT_MAX);
}

/// Paces a polling loop. After a while it starts to yield the core, because the awaited thread may
/// need that core.
class Backoff {
public:
  /// Pauses briefly, and returns how long the loop has been polling, to within a few microseconds.
  Nanoseconds pause() {
    cpu::relax();
    if (++polls % kPollsPerClockRead != 0)
      return waited;
    const Nanoseconds time = now();
    if (polls == kPollsPerClockRead)
      start = time;
    waited = time - start;
    if (waited > kYieldAfter)
      sched_yield();
    return waited;
  }

  bool isEvery(unsigned period) const { return polls % period == 0; }

private:
  static constexpr unsigned kPollsPerClockRead = 128;
  static constexpr Nanoseconds kYieldAfter = 10 * kMicrosecond;

  uint64_t polls = 0;
  Nanoseconds start = 0, waited = 0;
};

/// Waits for a change that nobody signals, first by spinning and then by short sleeps.
template <class Predicate> void pollUntil(Predicate changed) {
  // After this long, the latency that a sleep adds is small compared with the wait so far.
  constexpr Nanoseconds kSleepAfter = 200 * kMicrosecond, kSleep = 50 * kMicrosecond;
  for (Backoff backoff; !changed();)
    if (backoff.pause() > kSleepAfter)
      usleep(kSleep / kMicrosecond);
}

/// A lock for sections of a few instructions on the path of every launch, where a mutex costs too
/// much.
class SpinLock {
public:
  bool try_lock() {
    return !held.load(std::memory_order_relaxed) && !held.exchange(true, std::memory_order_acquire);
  }
  void lock() {
    if (held.exchange(true, std::memory_order_acquire)) [[unlikely]]
      for (Backoff backoff; !try_lock();)
        backoff.pause();
  }
  void unlock() { held.store(false, std::memory_order_release); }

private:
  std::atomic<bool> held = false;
};

} // namespace cucc::runtime
