// The state of each thread that calls CUDA, and the rules by which a call finds its context.
#pragma once

#include "runtime-cpu/device/Context.h"
#include "runtime-cpu/device/Process.h"

namespace cucc::runtime {

/// If a thread has no current context, the runtime API makes a primary context current and active.
/// The driver API refuses the call instead.
enum class Api { Runtime, Driver };

/// The default stream that a null handle stands for.
enum class NullStream { Legacy, PerThread };

/// The differences between entry points that share a core function. The CUDA libraries follow the
/// defaults.
struct Convention {
  Api api = Api::Runtime;
  NullStream nullStream = NullStream::Legacy;
};

/// A stream as a call names it, which may be a default stream of the current context.
struct StreamHandle {
  cudaStream_t value;
  Convention convention = {};
};

struct Caller {
  /// The arguments between a launch's <<< and >>>.
  struct Configuration {
    dim3 grid, block;
    size_t sharedBytes;
    cudaStream_t stream;
  };

  static Caller &self() { return PerThread<Caller>::get(); }

  /// Returns the current context, even if it has failed. In device code, it returns the kernel's
  /// context.
  Context &context(Api api);
  /// Like context(), but refuses a context that has failed or been destroyed.
  Context &usableContext(Api api);

  Context *current = nullptr;
  std::vector<Context *> contextStack; ///< The contexts below the current one.
  cudaError_t lastError = cudaSuccess;
  cudaStreamCaptureMode captureMode = cudaStreamCaptureModeGlobal;
  /// This is a stack, because the arguments of a launch may contain another launch.
  std::vector<Configuration> configurations;
};

} // namespace cucc::runtime
