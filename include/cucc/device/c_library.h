// The parts of the C library, other than math, that device code may call.
#ifndef CUCC_DEVICE_C_LIBRARY_H
#define CUCC_DEVICE_C_LIBRARY_H

#include "base.h"

// Plain C++ cannot overload on the execution space, so the source output calls these functions in
// place of the host's malloc, free and clock.
namespace cucc {
namespace libc {
CUCC_DEVICE void *malloc(size_t bytes) { return __cucc_malloc(bytes); }
CUCC_DEVICE void free(void *pointer) { __cucc_free(pointer); }
CUCC_DEVICE long clock() { return long(__cucc_clock()); }
} // namespace libc
} // namespace cucc

#ifdef __CUDACC__
extern "C" CUCC_ON_DEVICE int printf(const char *format, ...);

CUCC_DEVICE void *malloc(size_t bytes) noexcept { return __cucc_malloc(bytes); }
CUCC_DEVICE void free(void *pointer) noexcept { __cucc_free(pointer); }
CUCC_DEVICE void *memcpy(void *to, const void *from, size_t bytes) noexcept {
  return __builtin_memcpy(to, from, bytes);
}
CUCC_DEVICE void *memset(void *to, int byte, size_t bytes) noexcept {
  return __builtin_memset(to, byte, bytes);
}
CUCC_DEVICE long clock() noexcept { return long(__cucc_clock()); }

__attribute__((noreturn)) CUCC_DEVICE void __assert_fail(const char *assertion, const char *file,
                                                         unsigned line,
                                                         const char *function) noexcept {
  __cucc_assert_fail(assertion, file, line, function);
}

CUCC_DEVICE int abs(int x) noexcept { return x < 0 ? int(0u - unsigned(x)) : x; }
CUCC_DEVICE long labs(long x) noexcept { return x < 0 ? long(0ul - size_t(x)) : x; }
CUCC_DEVICE long long llabs(long long x) noexcept { return labs(x); }

#ifndef __CUDACC_RTC__
namespace std {
CUCC_DEVICE long abs(long x) { return labs(x); }
CUCC_DEVICE long long abs(long long x) { return labs(x); }
} // namespace std
#endif
#endif

CUCC_DEVICE long long clock64() { return (long long)__cucc_clock(); }
__attribute__((noreturn)) CUCC_DEVICE void __trap() { __cucc_trap(); }
CUCC_DEVICE void __brkpt() { __cucc_trap(); }

// The performance counters count nothing, as on a GPU that no profiler has set up.
CUCC_DEVICE void __prof_trigger(int) {}
CUCC_DEVICE unsigned __pm0() { return 0; }
CUCC_DEVICE unsigned __pm1() { return 0; }
CUCC_DEVICE unsigned __pm2() { return 0; }
CUCC_DEVICE unsigned __pm3() { return 0; }

#endif
