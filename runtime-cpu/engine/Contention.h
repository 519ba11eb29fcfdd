// Decides whether a kernel's atomics fight over cache lines so much that it is faster on one OS
// thread than on several.
//
// Launches may differ too much in their work to be compared, and running a whole one on one thread
// may be slow. So now and then a launch takes a sample: it runs a few blocks alone and the next few
// shared. If the samples show that sharing does not pay, launches run alone, unless their average
// then turns out worse.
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
    constexpr Nanoseconds kAlwaysSampled = 2 * kMillisecond; // A sample is then a small part.
    return samples < 2 * kSamplesForVerdict || expectedNanoseconds > kAlwaysSampled ||
           ++launches % kPeriod == 0;
  }

  /// Takes the times that the same number of blocks took on one thread and on all.
  void addSample(double alone, double shared) {
    constexpr double kDecay = 0.85, kMostRatio = 2.5;
    const std::lock_guard lock(mutex);
    // A thread that was descheduled must not decide the matter.
    const double weight = std::min(alone, shared);
    aloneTime = kDecay * aloneTime + std::min(alone, kMostRatio * weight);
    sharedTime = kDecay * sharedTime + std::min(shared, kMostRatio * weight);
    ++samples;
    decide();
  }

  /// Shared time over lone time, for a sample to which no helper came. They probably fell asleep
  /// while the kernel ran alone, so this favours sharing, or it would stay alone for ever.
  static constexpr double kAssumedSharedRatio = 0.7;

  void addRun(bool wasAlone, uint64_t blocks, Nanoseconds time) {
    const std::lock_guard lock(mutex);
    (wasAlone ? aloneRuns : sharedRuns).add(blocks, time);
    decide();
  }

  bool makesSharingHarmful() const { return harmful; }

private:
  static constexpr unsigned kSamplesForVerdict = 4;
  /// Shared time over lone time: the most that is worth it.
  static constexpr double kBreakEvenRatio = 0.8;
  /// Lone time over shared time, for whole runs: the least that is more than noise.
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
    // Sharing scatters cache lines, which slows the sample's lone blocks too. So it must win
    // clearly.
    const bool suspected =
        samples >= kSamplesForVerdict && sharedTime > kBreakEvenRatio * aloneTime;
    const bool isRefuted = aloneRuns.runs >= kRunsForVerdict &&
                           aloneRuns.perBlock() > kRefutingRatio * sharedRuns.perBlock();
    harmful = suspected && sharedRuns.runs >= kRunsForVerdict && !isRefuted;
  }

  SpinLock mutex;
  Runs aloneRuns, sharedRuns;
  std::atomic<bool> harmful = false;
  uint64_t samples = 0, launches = 0;
  double aloneTime = 0, sharedTime = 0;
};

} // namespace cucc::runtime
