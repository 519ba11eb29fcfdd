// Whether a kernel's threads fight over cache lines so much that one does better than several.
//
// Launches may differ too much in their work to be compared, and trying a whole one alone may be
// dear. So now and then a launch runs a few blocks alone and the next few shared. If those samples
// speak against sharing, launches run alone, unless their average then turns out worse.
#pragma once

#include "runtime-cpu/support/Waiting.h"

#include <algorithm>

namespace cucc::runtime {

class Contention {
public:
  bool wantsSample(double expectedNanoseconds) {
    const std::lock_guard lock(mutex);
    // A prime, so as not to fall into step with a program's loop.
    constexpr unsigned kPeriod = 23;
    return samples < 2 * kSamplesForVerdict || expectedNanoseconds > 2 * kMillisecond ||
           ++launches % kPeriod == 0;
  }

  /// The times that the same number of blocks took.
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

  /// Helpers fall asleep while a kernel runs alone. That must not keep it alone for ever.
  void addSampleWithoutHelpers(double alone) { addSample(alone, 0.7 * alone); }

  void addRun(bool wasAlone, uint64_t blocks, Nanoseconds time) {
    const std::lock_guard lock(mutex);
    (wasAlone ? aloneRuns : sharedRuns).add(blocks, time);
    decide();
  }

  bool makesSharingHarmful() const { return harmful; }

private:
  static constexpr unsigned kSamplesForVerdict = 4;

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
    // The lines that sharing scatters slow down a sample's lone blocks too, so it must clearly pay.
    const bool suspected = samples >= kSamplesForVerdict && sharedTime > 0.8 * aloneTime;
    const bool isRefuted =
        aloneRuns.runs >= kRunsForVerdict && aloneRuns.perBlock() > 1.1 * sharedRuns.perBlock();
    harmful = suspected && sharedRuns.runs >= kRunsForVerdict && !isRefuted;
  }

  SpinLock mutex;
  Runs aloneRuns, sharedRuns;
  std::atomic<bool> harmful = false;
  uint64_t samples = 0, launches = 0;
  double aloneTime = 0, sharedTime = 0;
};

} // namespace cucc::runtime
