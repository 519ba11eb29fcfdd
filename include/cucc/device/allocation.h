// `new` and `delete` in device code, which use the device heap. `new` returns null when the heap is
// full. The compiler provides the usual forms, which a program may replace.
#ifndef CUCC_DEVICE_ALLOCATION_H
#define CUCC_DEVICE_ALLOCATION_H

#include "base.h"

#include <new>

/// Returns null unless `alignment` is a power of two.
extern "C" CUCC_ON_DEVICE void *__nv_aligned_device_malloc(size_t bytes, size_t alignment) noexcept
    __asm__("__cucc_aligned_malloc");

#ifdef __CUDACC__
#define CUCC_ALLOCATION_OPERATORS(array)                                                           \
  CUCC_DEVICE void *operator new array(size_t, void *place) noexcept { return place; }             \
  CUCC_DEVICE void operator delete array(void *, void *) noexcept {}
CUCC_ALLOCATION_OPERATORS()
CUCC_ALLOCATION_OPERATORS([])
#undef CUCC_ALLOCATION_OPERATORS

#ifndef __CUDACC_RTC__
CUCC_DEVICE void *operator new(size_t bytes, const std::nothrow_t &) noexcept {
  return __cucc_malloc(bytes ? bytes : 1);
}
CUCC_DEVICE void *operator new[](size_t bytes, const std::nothrow_t &) noexcept {
  return __cucc_malloc(bytes ? bytes : 1);
}
#endif
#endif

#endif
