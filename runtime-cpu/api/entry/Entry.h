// Makes the entry points of both APIs from tables. Each file of api/ holds the core functions of
// one topic, and ends with a row for each entry point:
//
//   void getGraphFlags(const Executable &executable, unsigned long long &flags) { ... }
//   CUCC_SHARED(cudaGraphExecGetFlags, cuGraphExecGetFlags, 12000, getGraphFlags)
//
// The entry point binds its arguments to the core function's parameters (Binder.h) and calls it. If
// the call is refused, the entry point logs the reason and returns its own API's error code.
//
// A row may end with constants, which become the core function's last arguments. A core function
// that returns `bool` is a query, and false means "not ready". Programs call queries in a loop, so
// that result is returned rather than thrown.
#pragma once

#include "runtime-cpu/api/entry/Binder.h"
#include "runtime-cpu/stream/ContextStreams.h"
#include "runtime-cpu/support/Export.h"

#include <span>

namespace cucc::runtime {

/// Returns the last error of the calling thread or, in a kernel, of the calling block.
cudaError_t &lastError();
/// Returns the driver API's name for `code`, or null if it has no such error.
const char *driverErrorName(int code);

/// Logs a refusal and returns its error code for `api`. For the runtime API it also sets the last
/// error.
[[gnu::cold]] int noteRefusal(const char *symbol, Api api, const Refusal &refusal) noexcept;
[[gnu::cold]] int noteCallBeforeInit(const char *symbol) noexcept;

/// An entry point's name without the suffix, such as `_v2`, that cuda.h may give its symbol.
inline std::string_view unversioned(std::string_view symbol) {
  return symbol.substr(0, symbol.find("_v"));
}

template <class T> std::span<T> spanOf(T *array, size_t count) {
  require(array || !count, "an array is null, but its length is not 0");
  return {array, count};
}

inline void requireKnownFlags(uint64_t flags, uint64_t known) {
  require(!(flags & ~known), "the flags have a bit that this call does not take");
}
inline void requireNoFlags(uint64_t flags) { require(!flags, "the flags must be 0"); }

/// Refuses an enumeration value outside [first, last]. `what` names the enumeration in the message.
inline void requireBetween(int value, int first, int last, const char *what) {
  if (value < first || value > last)
    refuse(cudaErrorInvalidValue, format("%d is not a valid %s", value, what).c_str());
}

/// The state that an entry point requires, in addition to its core function's parameters.
enum class Needs { Nothing, CuInit, Context };

template <const char *kSymbol, class Signature, Needs kNeeds, auto kCore, auto... kConstants>
class Entry;

template <const char *kSymbol, class Result, class... Arguments, Needs kNeeds, class CoreResult,
          class... Parameters, CoreResult (*kCore)(Parameters...), auto... kConstants>
class Entry<kSymbol, Result(Arguments...), kNeeds, kCore, kConstants...> {
public:
  static Result legacy(Arguments... arguments) {
    return static_cast<Result>(call({kApi, NullStream::Legacy}, arguments...));
  }
  static Result perThread(Arguments... arguments) {
    return static_cast<Result>(call({kApi, NullStream::PerThread}, arguments...));
  }

private:
  static constexpr Api kApi = std::is_same_v<Result, CUresult> ? Api::Driver : Api::Runtime;

  /// Calls the core function. This is a constructor because only braced initialisation guarantees
  /// that the arguments are bound from left to right.
  struct CoreCall {
    explicit CoreCall(Parameters... parameters) {
      if constexpr (std::is_void_v<CoreResult>)
        kCore(parameters...);
      else
        isDone = kCore(parameters...);
    }
    bool isDone = true;
  };

  template <class... All> static int bindAndCall([[maybe_unused]] Binder binder, All... all) {
    if (CoreCall{binder.bind<Parameters>(all)...}.isDone)
      return cudaSuccess;
    sched_yield();
    return cudaErrorNotReady;
  }

  // Inlining this makes the convention a constant, which spares each launch some instructions.
  [[gnu::always_inline]] static int call(Convention convention, Arguments... arguments) noexcept
      try {
    if (kNeeds == Needs::CuInit && processState != ProcessState::Ready) [[unlikely]]
      return noteCallBeforeInit(kSymbol);
    if (kNeeds == Needs::Context)
      Caller::self().usableContext(kApi);
    if constexpr (sizeof...(Parameters) > sizeof...(Arguments) + sizeof...(kConstants))
      return bindAndCall(Binder(convention), convention, arguments..., kConstants...);
    else
      return bindAndCall(Binder(convention), arguments..., kConstants...);
  } catch (...) {
    return noteRefusal(kSymbol, kApi, currentRefusal());
  }
};

/// An element of the linked list of entry points that cuGetProcAddress searches.
struct DriverSymbol {
  template <class Function>
  DriverSymbol(const char *name, int version, Function *legacy, Function *perThread)
      : name(name), version(version), legacy(reinterpret_cast<void *>(legacy)),
        perThread(reinterpret_cast<void *>(perThread)), next(std::exchange(first, this)) {}

  static inline const DriverSymbol *first = nullptr;
  const char *name;
  int version;
  void *legacy, *perThread;
  const DriverSymbol *next;
};

} // namespace cucc::runtime

// The macros below are the rows of the tables. `version` is the CUDA release in which a driver
// entry point got its current signature. An entry point that uses a stream has a twin for code that
// is built with a per-thread default stream, and the twin's symbol ends in `suffix`.
// cmake/DriverTypedefs.cmake also parses the rows.

#define CUCC_RUNTIME(name, ...) CUCC_ENTRY(name, Nothing, __VA_ARGS__)
/// Like CUCC_RUNTIME, but the entry point makes a context current even though its core function
/// takes none.
#define CUCC_RUNTIME_IN_CONTEXT(name, ...) CUCC_ENTRY(name, Context, __VA_ARGS__)
#define CUCC_RUNTIME_TWINS(name, suffix, ...)                                                      \
  CUCC_RUNTIME(name, __VA_ARGS__) CUCC_TWIN(name, suffix)

#define CUCC_DRIVER(name, version, ...)                                                            \
  CUCC_ENTRY(name, CuInit, __VA_ARGS__) CUCC_LIST(name, version, legacy)
#define CUCC_DRIVER_BEFORE_INIT(name, version, ...)                                                \
  CUCC_ENTRY(name, Nothing, __VA_ARGS__) CUCC_LIST(name, version, legacy)
#define CUCC_DRIVER_TWINS(name, suffix, version, ...)                                              \
  CUCC_ENTRY(name, CuInit, __VA_ARGS__) CUCC_TWIN(name, suffix) CUCC_LIST(name, version, perThread)

#define CUCC_SHARED(runtime, driver, version, ...)                                                 \
  CUCC_RUNTIME(runtime, __VA_ARGS__) CUCC_DRIVER(driver, version, __VA_ARGS__)
/// Like CUCC_SHARED, for a core function that takes no context. Only the runtime API's entry point
/// makes one current.
#define CUCC_SHARED_IN_CONTEXT(runtime, driver, version, ...)                                      \
  CUCC_RUNTIME_IN_CONTEXT(runtime, __VA_ARGS__) CUCC_DRIVER(driver, version, __VA_ARGS__)
#define CUCC_SHARED_BEFORE_INIT(runtime, driver, version, ...)                                     \
  CUCC_RUNTIME(runtime, __VA_ARGS__) CUCC_DRIVER_BEFORE_INIT(driver, version, __VA_ARGS__)
#define CUCC_SHARED_TWINS(runtime, driver, suffix, version, ...)                                   \
  CUCC_RUNTIME_TWINS(runtime, suffix, __VA_ARGS__)                                                 \
  CUCC_DRIVER_TWINS(driver, suffix, version, __VA_ARGS__)

/// Also exports the row above under the symbol that it had before cuda.h gave it a version, for
/// programs that look it up by name or were built with older headers.
#define CUCC_UNVERSIONED(name, version)                                                            \
  CUCC_OLD_SYMBOL(old_##name, #name, version, CUCC_CLASS(name))
#define CUCC_UNVERSIONED_TWINS(name, suffix, version)                                              \
  CUCC_OLD_SYMBOL(old_##name, #name, version, CUCC_CLASS(name))                                    \
  CUCC_EXPORT_AS_STRING(old_##name##_##suffix, #name "_" #suffix, CUCC_CLASS(name)::perThread)

// The macros below implement the rows. By the time a name reaches them, cuda.h's macros have
// expanded it to a versioned symbol.

#define CUCC_CLASS(symbol) CUCC_CLASS_OF_SYMBOL(symbol)
#define CUCC_CLASS_OF_SYMBOL(symbol) Entry_##symbol
#define CUCC_ENTRY(symbol, needs, ...)                                                             \
  constexpr char kSymbol_##symbol[] = #symbol;                                                     \
  using Entry_##symbol = Entry<kSymbol_##symbol, decltype(symbol), Needs::needs, __VA_ARGS__>;     \
  CUCC_EXPORT_AS(symbol, Entry_##symbol::legacy)
#define CUCC_TWIN(symbol, suffix) CUCC_EXPORT_AS(symbol##_##suffix, Entry_##symbol::perThread)
#define CUCC_LIST(symbol, version, twin)                                                           \
  static const DriverSymbol listed_##symbol(#symbol, version, Entry_##symbol::legacy,              \
                                            Entry_##symbol::twin);
#define CUCC_OLD_SYMBOL(identifier, symbol, version, ...)                                          \
  CUCC_EXPORT_AS_STRING(identifier, symbol, __VA_ARGS__::legacy)                                   \
  static const DriverSymbol listed_##identifier(symbol, version, __VA_ARGS__::legacy,              \
                                                __VA_ARGS__::perThread);
