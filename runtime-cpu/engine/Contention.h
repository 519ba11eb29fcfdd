// Decides whether a kernel's atomics contend for cache lines so much that the kernel is faster on
// one OS thread than on several.
//
// Launches may differ too much in their work to be compared, and running a whole launch on one
// thread may be slow. So now and then a launch takes a sample: it runs a few blocks "alone", on one
// thread, and the next few "shared" among all threads. If the samples show that sharing does not
// pay, launches run alone, unless their average time then turns out worse.
#pragma once

#include "runtime-cpu/support/Waiting.h"

#include <algorithm>

namespace cucc::runtime {

class Contention {
public:
  bool wantsSample(double expectedNanoseconds) {
    const std::lock_guard lock(mutex);
    // The period is a prime, so that it does not fall into step with a loop of the program.
    constexpr unsigned kPeriod = 23;
    // A sample is only a small part of a launch that takes this long.
    constexpr Nanoseconds kAlwaysSampled = 2 * kMillisecond;
    return samples < 2 * kSamplesForVerdict || expectedNanoseconds > kAlwaysSampled ||
           ++launches % kPeriod == 0;
  }

  /// Records the times that the same number of blocks took on one thread and on all threads.
  void addSample(double alone, double shared) {
    constexpr double kDecay = 0.85, kMostRatio = 2.5;
    const std::lock_guard lock(mutex);
    // Clamp the times, so that a descheduled thread cannot dominate the averages.
    const double weight = std::min(alone, shared);
    aloneTime = kDecay * aloneTime + std::min(alone, kMostRatio * weight);
    sharedTime = kDecay * sharedTime + std::min(shared, kMostRatio * weight);
    ++samples;
    decide();
  }

  /// The ratio of shared time to single-thread time to assume when no helper joined a sample. The
  /// helpers probably fell asleep while the kernel ran alone. The value favours sharing, because
  /// the kernel would otherwise run alone forever.
  static constexpr double kAssumedSharedRatio = 0.7;

  void addRun(bool wasAlone, uint64_t blocks, Nanoseconds time) {
    const std::lock_guard lock(mutex);
    (wasAlone ? aloneRuns : sharedRuns).add(blocks, time);
    decide();
  }

  bool needsSamples() {
    const std::lock_guard lock(mutex);
    return samples < kSamplesForVerdict;
  }
  bool makesSharingHarmful() const { return harmful; }

private:
  static constexpr unsigned kSamplesForVerdict = 4;
  /// The highest ratio of shared time to single-thread time at which sharing pays.
  static constexpr double kBreakEvenRatio = 0.8;
  /// Above this ratio, the samples need no runs to check them against.
  static constexpr double kClearRatio = 1.3;
  /// The samples are overruled if whole runs on one thread are slower than shared runs by this
  /// ratio. A smaller difference is noise.
  static constexpr double kRefutingRatio = 1.1;

  struct Runs {
    void add(uint64_t count, Nanoseconds spent) {
      // A run that was descheduled counts for little.
      const double clipped = runs ? std::min<double>(spent, 4 * perBlock() * count) : spent;
      constexpr double kDecay = 0.97;
      blocks = kDecay * blocks + count;
      time = kDecay * time + clipped;
      ++runs;
    }
    double perBlock() const { return time / blocks; }

    uint64_t runs = 0;
    double blocks = 0, time = 0;
  };

  void decide() {
    constexpr unsigned kRunsForVerdict = 16;
    // Sharing scatters cache lines among the cores, which also slows the blocks that a sample runs
    // alone. So sharing must win by a clear margin.
    const bool suspected =
        samples >= kSamplesForVerdict && sharedTime > kBreakEvenRatio * aloneTime;
    const bool isRefuted = aloneRuns.runs >= kRunsForVerdict && sharedRuns.runs &&
                           aloneRuns.perBlock() > kRefutingRatio * sharedRuns.perBlock();
    const bool isClear = sharedTime > kClearRatio * aloneTime;
    harmful = suspected && (isClear || sharedRuns.runs >= kRunsForVerdict) && !isRefuted;
  }

  SpinLock mutex;
  Runs aloneRuns, sharedRuns;
  std::atomic<bool> harmful = false;
  uint64_t samples = 0, launches = 0;
  double aloneTime = 0, sharedTime = 0;
};

} // namespace cucc::runtime
