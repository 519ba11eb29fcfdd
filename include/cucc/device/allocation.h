// `new` and `delete` in device code, which use the device heap. `new` returns null when the heap is
// full.
#ifndef CUCC_DEVICE_ALLOCATION_H
#define CUCC_DEVICE_ALLOCATION_H

#include "base.h"

#include <new>

#ifdef __CUDACC__
#define CUCC_ALLOCATION_OPERATORS(array)                                                           \
  CUCC_DEVICE void *operator new array(size_t bytes) { return __cucc_malloc(bytes ? bytes : 1); }  \
  CUCC_DEVICE void *operator new array(size_t, void *place) noexcept { return place; }             \
  CUCC_DEVICE void operator delete array(void *pointer) noexcept { __cucc_free(pointer); }         \
  CUCC_DEVICE void operator delete array(void *pointer, size_t) noexcept { __cucc_free(pointer); } \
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
