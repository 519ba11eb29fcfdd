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

} // namespace cucc::runtime
