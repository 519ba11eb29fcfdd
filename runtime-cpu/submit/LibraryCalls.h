// What the runtime exports to the CUDA libraries, which are shared objects of their own.
//
// A library checks its arguments on the caller's thread, and submits the rest as work. That runs as
// a kernel would: in its stream or graph, with access to device memory, in the default float mode,
// and with a fault becoming the context's sticky error. A fault runs no destructors, so work must
// hold no lock while it touches the program's memory.
#pragma once

#include "driver_types.h"

#include <cstdint>
#include <functional>

#pragma GCC visibility push(default)
namespace cucc::library {

/// Initialises CUDA, and returns the current context's sticky error.
cudaError_t prepare() noexcept;

/// `name`, for messages and the profile, must outlive the process's work, as a literal does. A
/// graph may run `work` many times, and on several threads at once.
cudaError_t submit(cudaStream_t stream, const char *name, std::function<void()> work) noexcept;
/// For work whose result the caller needs. It cannot be captured.
cudaError_t submitAndWait(cudaStream_t stream, const char *name,
                          std::function<void()> work) noexcept;

/// Rows of `width` bytes, `pitch` bytes apart.
struct Region {
  const void *start;
  size_t width, height = 1, pitch = 0;
};

/// Work declares the memory that it is about to use, and faults if a GPU could not reach it.
void reads(const Region &region);
void writes(const Region &region);
/// Otherwise it is enough to declare the first matrix of a batch.
bool wantsWholeBatches();

/// Whether a device function passes structures as device code does. One from the C++ source output
/// passes them as C++ does.
bool hasDeviceAbi(const void *function);

unsigned threadCount();
/// How many of those parallelFor would use for this much work.
unsigned threadsFor(double nanoseconds);

using LoopBody = void (*)(const void *closure, int64_t begin, int64_t end);
void runLoop(int64_t count, double nanosecondsEach, LoopBody body, const void *closure);

/// Calls `body(begin, end)` for ranges that cover [0, count), on as many of the runtime's threads
/// as the estimated cost is worth. Outside work, and within another such loop, that is one.
template <class Body> void parallelFor(int64_t count, double nanosecondsEach, const Body &body) {
  runLoop(
      count, nanosecondsEach,
      [](const void *closure, int64_t begin, int64_t end) {
        (*static_cast<const Body *>(closure))(begin, end);
      },
      &body);
}

/// The same, but it calls `body(index)` for each index.
template <class Body>
void parallelForEach(int64_t count, double nanosecondsEach, const Body &body) {
  parallelFor(count, nanosecondsEach, [&](int64_t begin, int64_t end) {
    for (int64_t index = begin; index < end; ++index)
      body(index);
  });
}

} // namespace cucc::library
#pragma GCC visibility pop
