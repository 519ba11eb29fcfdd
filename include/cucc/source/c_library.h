// The device's printf and assert, for the source output.
#ifndef CUCC_SOURCE_C_LIBRARY_H
#define CUCC_SOURCE_C_LIBRARY_H

#include "threads.h"

#include <assert.h>
#include <stdio.h>

namespace cucc::libc {

/// Promotes and packs the arguments as a GPU's vprintf expects them.
template <class... Arguments> int printf(const char *format, Arguments... arguments) {
  alignas(16) char packed[16 + (0 + ... + (2 * sizeof(Arguments) + 16))];
  size_t end = 0;
  [[maybe_unused]] auto pack = [&](auto value) {
    constexpr size_t kAlignment = alignof(decltype(value));
    end = (end + kAlignment - 1) / kAlignment * kAlignment;
    __builtin_memcpy(packed + end, static_cast<const void *>(&value), sizeof value);
    end += sizeof value;
  };
  [[maybe_unused]] auto promote = [](auto value) {
    using T = decltype(value);
    if constexpr (std::is_floating_point_v<T>)
      return double(value);
    else if constexpr (std::is_convertible_v<T, int> && !std::is_class_v<T>)
      return +value;
    else
      return value;
  };
  (pack(promote(arguments)), ...);
  return __cucc_vprintf(format, packed);
}

} // namespace cucc::libc

// <assert.h> declares this only without NDEBUG.
extern "C" __attribute__((noreturn)) void __assert_fail(const char *, const char *, unsigned,
                                                        const char *) noexcept;

extern "C" __attribute__((noreturn)) inline void
__cucc_assert_fail_here(const char *assertion, const char *file, unsigned line,
                        const char *function) noexcept {
  if (cucc::on_device())
    __cucc_assert_fail(assertion, file, line, function);
  __assert_fail(assertion, file, line, function);
}

// Each inclusion of <assert.h> defines assert anew, but always in terms of this function.
#define __assert_fail __cucc_assert_fail_here

#endif
