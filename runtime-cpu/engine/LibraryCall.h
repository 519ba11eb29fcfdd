// Runs a routine of a CUDA library as a kernel would run: with access to device memory, in the
// default floating-point mode, and with a fault becoming the context's sticky error.
#pragma once

#include "runtime-cpu/device/Context.h"
#include "runtime-cpu/engine/SoleUse.h"
#include "runtime-cpu/memory/Protection.h"
#include "runtime-cpu/support/HostState.h"
#include "runtime-cpu/support/Signals.h"

#include <csetjmp>
#include <span>

namespace cucc::runtime {

/// The state of one thread that runs a library routine, or its share of the routine.
class LibraryCall {
public:
  LibraryCall(Context &context, const char *name, bool isInLoop)
      : context(context), name(name), isInLoop(isInLoop) {}
  ~LibraryCall() { running = outer; }

  /// Does nothing if the context has failed.
  template <class Body> void run(const Body &body) {
    // NOLINTNEXTLINE(modernize-avoid-setjmp-longjmp): the only way out of a signal handler.
    if (context.error() || sigsetjmp(escape, false))
      return;
    running = this;
    try {
      body();
    } catch (const std::bad_alloc &) {
      noteFailure(cudaErrorLaunchOutOfResources, "out of memory");
    }
  }

  /// Returns from run(), without running the body's destructors.
  [[noreturn]] void leave() { siglongjmp(escape, 1); }
  /// Makes `error` the context's sticky error, and calls leave().
  [[noreturn]] void fail(cudaError_t error, const char *what);
  /// Fails unless a GPU could reach the operand at `start`.
  void useOperand(const void *start, size_t bytes);

  [[gnu::tls_model("initial-exec")]] static inline thread_local LibraryCall *running = nullptr;

  Context &context;
  const char *const name;
  const bool isInLoop; ///< This is one thread's share of a parallel loop.

private:
  void noteFailure(cudaError_t error, const char *what);

  LibraryCall *const outer = running;
  const SignalScope signals;
  const DeviceAccess access;
  const SharedUse use;
  const ScopedFloatMode floatMode{cpu::kDefaultFloatMode};
  /// The allocation that held the last operand. The matrices of a batch usually lie in only a few
  /// allocations.
  std::span<const char> lastAllocation;
  sigjmp_buf escape;
};

} // namespace cucc::runtime
