// CUCC_TIMEOUT. Kernels hold no checks: a thread of the runtime watches the clock, and interrupts
// those that are late with a signal, until one arrives where the block can be abandoned.
#pragma once

#include "runtime-cpu/support/Waiting.h"

namespace cucc::runtime {

/// Of one launch.
class TimeLimit {
public:
  TimeLimit();

  bool hasPassed() const { return deadline && now() > deadline; }

  /// Holds this thread to the limit.
  class Enforced {
  public:
    explicit Enforced(const TimeLimit &limit) : isSet(limit.deadline) {
      if (isSet) [[unlikely]]
        outer = watch(limit.deadline);
    }
    Enforced(const Enforced &) = delete;
    ~Enforced() {
      if (isSet) [[unlikely]]
        watch(outer);
    }

  private:
    const bool isSet;
    Nanoseconds outer = 0;
  };

private:
  /// From when on this thread is to be interrupted, or 0 for never. Returns the previous time.
  static Nanoseconds watch(Nanoseconds from);

  const Nanoseconds deadline; ///< 0 for none.
};

} // namespace cucc::runtime
