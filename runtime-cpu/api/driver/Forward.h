// The driver API is a table over the runtime API and the core. A row names an entry point, the
// version of CUDA since which it has had its signature, and the function that does the work. That
// function's parameters need only have the same sizes, and structures the same layouts.
#pragma once

#include "runtime-cpu/api/Entry.h"

#include "cudaProfiler.h"

#include <bit>

namespace cucc::runtime {

/// The nearest of the driver API's errors.
CUresult toResult(cudaError_t error);

template <class To, class From> To convertArgument(From argument) {
  if constexpr (std::is_arithmetic_v<To> && std::is_arithmetic_v<From>)
    return argument;
  else if constexpr (std::is_pointer_v<To> && std::is_pointer_v<From>)
    return (To)argument;
  else
    return std::bit_cast<To>(argument);
}

/// Whether an entry point works before cuInit.
enum class Needs { Nothing, Initialisation };

template <class Signature, auto kTarget, Needs kNeeds> struct Forward;
template <class... Parameters, class Result, class... TargetParameters,
          Result (*kTarget)(TargetParameters...), Needs kNeeds>
struct Forward<CUresult(Parameters...), kTarget, kNeeds> {
  static CUresult call(Parameters... arguments) {
    if (kNeeds == Needs::Initialisation && processState != ProcessState::Ready)
      return CUDA_ERROR_NOT_INITIALIZED;
    const ScopedFlag inDriverCall(Caller::self().inDriverCall);
    if constexpr (std::is_void_v<Result>)
      return toResult(entry([&] { kTarget(convertArgument<TargetParameters>(arguments)...); }));
    else
      return toResult(kTarget(convertArgument<TargetParameters>(arguments)...));
  }
};

/// The runtime API's entry points for what is mainly the driver API's.
template <class... Parameters, class... TargetParameters, void (*kTarget)(TargetParameters...)>
struct Forward<cudaError_t(Parameters...), kTarget, Needs::Initialisation> {
  static cudaError_t call(Parameters... arguments) {
    return entry([&](Context &) { kTarget(convertArgument<TargetParameters>(arguments)...); });
  }
};

/// For a target that is built on other entry points.
inline void check(cudaError_t error) { require(!error, error); }
inline void check(CUresult result) { check(static_cast<cudaError_t>(result)); }

/// A row of the table that cuGetProcAddress searches.
struct EntryPoint {
  template <class Function>
  EntryPoint(const char *symbol, int version, Function *legacy, Function *perThread)
      : symbol(symbol), version(version), legacy(reinterpret_cast<void *>(legacy)),
        perThread(reinterpret_cast<void *>(perThread)), next(std::exchange(first, this)) {}

  static inline const EntryPoint *first = nullptr;
  const char *symbol;
  int version;
  void *legacy, *perThread;
  const EntryPoint *next;
};

cudaMemcpy3DParms toRuntime(const CUDA_MEMCPY3D &copy);
CUDA_MEMCPY3D toDriver(const cudaMemcpy3DParms &copy);
cudaChannelFormatDesc toChannels(CUarray_format name, unsigned channels);

} // namespace cucc::runtime

// Each of these macros passes its name on once, so that cuda.h turns it into a versioned symbol.
#define CUCC_DRIVER(name, version, ...) CUCC_DRIVER_ROW(name, version, Initialisation, __VA_ARGS__)
#define CUCC_DRIVER_ANY_TIME(name, version, ...)                                                   \
  CUCC_DRIVER_ROW(name, version, Nothing, __VA_ARGS__)
/// For an entry point that uses a stream, and so has a twin with `suffix`.
#define CUCC_DRIVER_TWINS(name, suffix, version, ...)                                              \
  CUCC_DRIVER_ROWS(name, suffix, version, __VA_ARGS__)
#define CUCC_RUNTIME(name, target)                                                                 \
  CUCC_EXPORT_AS(name, (Forward<decltype(name), target, Needs::Initialisation>::call))

#define CUCC_DRIVER_ROW(symbol, version, needs, ...)                                               \
  constexpr auto forward_##symbol = Forward<decltype(symbol), __VA_ARGS__, Needs::needs>::call;    \
  CUCC_EXPORT_AS(symbol, forward_##symbol)                                                         \
  static const EntryPoint row_##symbol(#symbol, version, forward_##symbol, forward_##symbol);
#define CUCC_DRIVER_ROWS(symbol, suffix, version, ...)                                             \
  constexpr auto forward_##symbol =                                                                \
      Forward<decltype(symbol), __VA_ARGS__, Needs::Initialisation>::call;                         \
  CUCC_EXPORT_AS(symbol, forward_##symbol)                                                         \
  CUCC_EXPORT_AS(symbol##_##suffix, OnPerThreadStream<forward_##symbol>::call)                     \
  static const EntryPoint row_##symbol(#symbol, version, forward_##symbol,                         \
                                       OnPerThreadStream<forward_##symbol>::call);
