// `new` and `delete` in device code, which use the device heap. `new` returns null when the heap is
// full.
#ifndef CUCC_DEVICE_ALLOCATION_H
#define CUCC_DEVICE_ALLOCATION_H

#include "base.h"

#include <new>

/// Returns null unless `alignment` is a power of two.
extern "C" CUCC_ON_DEVICE void *__nv_aligned_device_malloc(size_t bytes, size_t alignment) noexcept
    __asm__("__cucc_aligned_malloc");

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

#if defined(__CUDACC__) && defined(__cpp_aligned_new)
namespace std {
enum class align_val_t : size_t;
} // namespace std
#define CUCC_ALIGNED_OPERATORS(array)                                                              \
  CUCC_DEVICE void *operator new array(size_t bytes, std::align_val_t alignment) {                 \
    return __nv_aligned_device_malloc(bytes, size_t(alignment));                                   \
  }                                                                                                \
  CUCC_DEVICE void operator delete array(void *pointer, std::align_val_t) noexcept {               \
    __cucc_free(pointer);                                                                          \
  }                                                                                                \
  CUCC_DEVICE void operator delete array(void *pointer, size_t, std::align_val_t) noexcept {       \
    __cucc_free(pointer);                                                                          \
  }
CUCC_ALIGNED_OPERATORS()
CUCC_ALIGNED_OPERATORS([])
#undef CUCC_ALIGNED_OPERATORS
#endif

#endif
