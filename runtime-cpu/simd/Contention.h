// Whether a kernel's threads fight over cache lines so much that one does better than several.
//
// Launches differ too much in their work to be compared with each other. So now and then a launch
// runs a few blocks alone and the next few shared, and the evidence of such samples is kept.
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
    harmful = ++samples >= kSamplesForVerdict && sharedTime > 1.2 * aloneTime;
  }

  bool makesSharingHarmful() const { return harmful; }

private:
  static constexpr unsigned kSamplesForVerdict = 4;

  SpinLock mutex;
  std::atomic<bool> harmful = false;
  uint64_t samples = 0, launches = 0;
  double aloneTime = 0, sharedTime = 0;
};

} // namespace cucc::runtime
