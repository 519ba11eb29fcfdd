// The functions that the runtime exports to the CUDA libraries, which are separate shared objects.
//
// A library checks its arguments on the caller's thread, and submits the computation as "work".
// Work runs as a kernel would: in its stream or graph, with access to device memory, in the default
// floating-point mode, and with a fault becoming the context's sticky error. A fault runs no
// destructors, so work must hold no lock while it touches the program's memory.
#pragma once

#include "driver_types.h"

#include <cstdint>
#include <functional>

#pragma GCC visibility push(default)
namespace cucc::library {

/// Initialises CUDA, and returns the current context's sticky error.
cudaError_t prepare() noexcept;

/// Submits `work` to `stream`. `name` appears in messages and in the profile, and must outlive all
/// of the process's work, as a string literal does. A graph may run `work` many times, and on
/// several threads at once.
cudaError_t submit(cudaStream_t stream, const char *name, std::function<void()> work) noexcept;
/// Submits `work` and waits for it, for a caller that needs its result. This call cannot be
/// captured into a graph.
cudaError_t submitAndWait(cudaStream_t stream, const char *name,
                          std::function<void()> work) noexcept;

/// Rows of `width` bytes, `pitch` bytes apart.
struct Region {
  const void *start;
  size_t width, height = 1, pitch = 0;
};

/// Work calls these functions to declare the memory that it is about to read or write. They fault
/// if a GPU could not reach that memory.
void reads(const Region &region);
void writes(const Region &region);
/// Whether work should declare every matrix of a batch, as the sanitizer needs. Otherwise it is
/// enough to declare the first matrix.
bool wantsWholeBatches();

/// Whether a device function uses device code's calling convention for structures. A function that
/// was built through C++ source uses C++'s convention instead.
bool hasDeviceAbi(const void *function);

/// Runs `body` as the only thread of a kernel, so that it may call the program's device functions.
/// Only work may call this.
void runAsKernel(const std::function<void()> &body);

unsigned threadCount();
/// Returns how many threads parallelFor would use for work that takes `nanoseconds`.
unsigned threadsFor(double nanoseconds);

using LoopBody = void (*)(const void *closure, int64_t begin, int64_t end);
void runLoop(int64_t count, double nanosecondsEach, LoopBody body, const void *closure);

/// Calls `body(begin, end)` for ranges that cover [0, count), on as many of the runtime's threads
/// as the estimated cost justifies. A loop outside submitted work, or nested in another parallel
/// loop, runs on the calling thread alone.
template <class Body> void parallelFor(int64_t count, double nanosecondsEach, const Body &body) {
  runLoop(
      count, nanosecondsEach,
      [](const void *closure, int64_t begin, int64_t end) {
        (*static_cast<const Body *>(closure))(begin, end);
      },
      &body);
}

/// Like parallelFor, but calls `body(index)` for each index.
template <class Body>
void parallelForEach(int64_t count, double nanosecondsEach, const Body &body) {
  parallelFor(count, nanosecondsEach, [&](int64_t begin, int64_t end) {
    for (int64_t index = begin; index < end; ++index)
      body(index);
  });
}

} // namespace cucc::library
#pragma GCC visibility pop
