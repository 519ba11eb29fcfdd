// How the runtime refuses a call. Both APIs number their errors alike, so the core uses the runtime
// API's codes. A refusal unwinds to the entry point, which logs its reason and returns its code.
#pragma once

#include "driver_types.h"

#include <string>
#include <typeinfo>

namespace cucc::runtime {

struct Refusal {
  cudaError_t code;
  std::string reason; ///< The rule that the call broke.
};

[[noreturn]] void refuse(cudaError_t code, const char *reason);

inline void require(bool condition, cudaError_t code, const char *reason) {
  if (!condition) [[unlikely]]
    refuse(code, reason);
}
inline void require(bool condition, const char *reason) {
  require(condition, cudaErrorInvalidValue, reason);
}

/// Returns what `pointer` points to, and refuses with `reason` if it is null.
template <class T> T &deref(T *pointer, const char *reason) {
  require(pointer, reason);
  return *pointer;
}

/// Stores an optional result, unless `pointer` is null.
template <class T, class Value> void storeIfWanted(T *pointer, const Value &value) {
  if (pointer)
    *pointer = value;
}

/// Refuses a handle that names no live object of the class `kind`.
[[noreturn]] void refuseHandle(cudaError_t code, const std::type_info &kind);

/// Converts the exception that is being handled to a refusal.
Refusal currentRefusal() noexcept;

/// Writes one line to stderr.
[[gnu::format(printf, 1, 2)]] void report(const char *format, ...);

[[gnu::format(printf, 1, 2)]] std::string format(const char *format, ...);
/// Returns a kernel's or variable's name as the user wrote it.
std::string demangle(const char *name);

} // namespace cucc::runtime
