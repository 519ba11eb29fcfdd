// Enforces CUCC_TIMEOUT without any check in the kernels' code. A thread of the runtime watches the
// clock. It sends signals to any thread that is past its deadline, until a signal arrives at a
// point where the block can be abandoned.
#pragma once

#include "runtime-cpu/support/Waiting.h"

namespace cucc::runtime {

/// The deadline of one launch.
class TimeLimit {
public:
  TimeLimit();

  bool hasPassed() const { return deadline && now() > deadline; }

  /// Enforces the limit on this thread for a scope.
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
  /// Sets the time from which this thread is interrupted, or 0 for never. Returns the previous
  /// time.
  static Nanoseconds watch(Nanoseconds from);

  const Nanoseconds deadline; ///< 0 for none.
};

} // namespace cucc::runtime
