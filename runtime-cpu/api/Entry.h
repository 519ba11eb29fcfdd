// What every entry point of the two APIs is built on.
#pragma once

#define CUCC_NO_DEPRECATION_WARNINGS

#include "cuda_runtime_api.h"
#include "runtime-cpu/device/Caller.h"
#include "runtime-cpu/stream/ContextStreams.h"
#include "runtime-cpu/support/Export.h"

#include <span>
#include <type_traits>

namespace cucc::runtime {

/// The calling thread's, or the calling block's.
cudaError_t &lastError();
/// Returns `error`, which becomes the last error if it is one and the runtime API was called.
cudaError_t noteError(cudaError_t error);

/// Runs the body of an entry point. A body that takes a context is given the current one, and does
/// not run if that has failed.
template <class Body> cudaError_t entry(Body body) noexcept {
  try {
    if constexpr (std::is_invocable_v<Body, Context &>)
      body(Caller::self().usableContext());
    else
      body();
    return cudaSuccess;
  } catch (...) {
    return noteError(currentErrorCode());
  }
}

/// The same for a body that says whether work is done. Programs poll these, so "no" is not thrown.
template <class Body> cudaError_t query(Body isDone) noexcept {
  bool done = false;
  if (const cudaError_t error = entry([&] { done = isDone(); }))
    return error;
  if (done)
    return cudaSuccess;
  sched_yield();
  return cudaErrorNotReady;
}

template <class T> std::span<T> spanOf(T *array, size_t count) {
  require(array || !count);
  return {array, count};
}

/// `kFunction`, with the null stream standing for the calling thread's own.
template <auto kFunction> struct OnPerThreadStream;
template <class Result, class... Parameters, Result (*kFunction)(Parameters...)>
struct OnPerThreadStream<kFunction> {
  static Result call(Parameters... arguments) {
    const ScopedFlag perThread(Caller::self().defaultStreamIsPerThread);
    return kFunction(arguments...);
  }
};

/// For what cannot be had on a CPU.
inline cudaError_t notSupported() { return noteError(cudaErrorNotSupported); }

} // namespace cucc::runtime
