// A thread of the program may run device work while it waits for the device. That work must not
// depend on the thread's floating-point environment, and must leave that environment and errno
// unchanged.
#pragma once

#include "runtime-cpu/support/Cpu.h"

#include <cerrno>

namespace cucc::runtime {

/// Sets the default floating-point mode for a scope. On exit, it restores the mode, the exception
/// flags and errno.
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

/// Sets a floating-point mode for a scope. Setting the mode is slow, so it is skipped if the mode
/// already matches.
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
