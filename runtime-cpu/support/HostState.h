// A thread of the program runs device work while it waits for it. That work must neither depend on
// the thread's floating-point environment nor leave a trace in it or in errno.
#pragma once

#include "runtime-cpu/support/Cpu.h"

#include <cerrno>

namespace cucc::runtime {

/// Gives its scope the default floating-point mode. Restores the mode, the flags and errno.
class PreservedHostState {
public:
  PreservedHostState() {
    if (!floats.hasDefaultMode()) [[unlikely]]
      cpu::FloatEnvironment().install();
  }
  PreservedHostState(const PreservedHostState &) = delete;
  ~PreservedHostState() {
    floats.install();
    errno = error;
  }

private:
  const cpu::FloatEnvironment floats = cpu::FloatEnvironment::current();
  const int error = errno;
};

/// Gives its scope a floating-point mode. Setting a mode is slow, so it is done only for a change.
class ScopedFloatMode {
public:
  explicit ScopedFloatMode(cpu::FloatMode mode)
      : differs((previous & ~cpu::kFloatStatusBits) != mode) {
    if (differs)
      cpu::setFloatMode(mode);
  }
  ScopedFloatMode(const ScopedFloatMode &) = delete;
  ~ScopedFloatMode() {
    if (differs)
      cpu::setFloatMode(previous);
  }

private:
  const cpu::FloatMode previous = cpu::floatMode();
  const bool differs;
};

} // namespace cucc::runtime
