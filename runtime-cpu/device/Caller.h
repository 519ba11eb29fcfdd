// What the runtime keeps for each thread that calls it.
#pragma once

#include "runtime-cpu/device/Context.h"
#include "runtime-cpu/device/Process.h"

namespace cucc::runtime {

struct Caller {
  /// Of a launch with chevrons.
  struct Configuration {
    dim3 grid, block;
    size_t sharedBytes;
    cudaStream_t stream;
  };

  static Caller &self() { return PerThread<Caller>::get(); }

  /// The current context, usable or not. The runtime API makes a primary one current and active
  /// where the driver API refuses. In a kernel it is the kernel's.
  Context &context();
  Context &usableContext();

  Context *current = nullptr;
  std::vector<Context *> pushedOver; ///< The rest of the context stack.
  cudaError_t lastError = cudaSuccess;
  cudaStreamCaptureMode captureMode = cudaStreamCaptureModeGlobal;
  /// What kind of entry point is running.
  bool inDriverCall = false, defaultStreamIsPerThread = false;
  /// Set in a launch on several devices. Its kernels may wait for each other, so
  /// CUDA_LAUNCH_BLOCKING awaits none before all have been launched.
  bool launchesSeveral = false;
  /// The arguments of a launch may contain another.
  std::vector<Configuration> configurations;
};

/// Sets a flag for the length of a scope.
class ScopedFlag {
public:
  explicit ScopedFlag(bool &flag) : flag(flag), previous(std::exchange(flag, true)) {}
  ScopedFlag(const ScopedFlag &) = delete;
  ~ScopedFlag() { flag = previous; }

private:
  bool &flag;
  bool previous;
};

} // namespace cucc::runtime
