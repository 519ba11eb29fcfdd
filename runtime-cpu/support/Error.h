// How the runtime refuses a call. Both APIs number their errors alike, so the core uses the runtime
// API's codes. A refusal unwinds to the entry point, which returns its code.
#pragma once

#include "driver_types.h"

#include <string>

namespace cucc::runtime {

struct Refusal {
  cudaError_t code;
  const char *reason; ///< The rule that the call broke, as a string literal.
};

[[noreturn]] void refuse(cudaError_t code, const char *reason);

inline void require(bool condition, cudaError_t code, const char *reason) {
  if (!condition) [[unlikely]]
    refuse(code, reason);
}
inline void require(bool condition, const char *reason) {
  require(condition, cudaErrorInvalidValue, reason);
}

[[noreturn]] void refuse(cudaError_t code);

inline void require(bool condition, cudaError_t code = cudaErrorInvalidValue) {
  if (!condition) [[unlikely]]
    refuse(code);
}

/// What a caller's pointer refers to.
template <class T> T &deref(T *pointer) {
  require(pointer);
  return *pointer;
}

/// Stores a result that the caller need not have asked for.
template <class T, class Value> void storeIfWanted(T *pointer, const Value &value) {
  if (pointer)
    *pointer = value;
}

/// The code for the exception that is being handled.
cudaError_t currentErrorCode() noexcept;

/// Writes one line to stderr.
[[gnu::format(printf, 1, 2)]] void report(const char *format, ...);

[[gnu::format(printf, 1, 2)]] std::string format(const char *format, ...);
std::string demangle(const char *name);

} // namespace cucc::runtime
