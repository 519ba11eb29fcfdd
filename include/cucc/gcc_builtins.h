// The builtins that GCC gives host code and Clang does not. The front end looks here for a name
// that the program has not declared.
#ifndef CUCC_GCC_BUILTINS_H
#define CUCC_GCC_BUILTINS_H

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
namespace cucc {
namespace gcc {

#ifdef __CUDA_ARCH__
void __builtin_cpu_init();
int __builtin_setjmp(void *buffer);
[[noreturn]] void __builtin_longjmp(void *buffer, int value);
#endif

template <class Vector, class Mask> Vector __builtin_shuffle(Vector low, Vector high, Mask mask) {
  constexpr unsigned kLanes = sizeof low / sizeof low[0];
  Vector result = {};
  for (unsigned lane = 0; lane < kLanes; ++lane)
    result[lane] = (mask[lane] & kLanes ? high : low)[mask[lane] & (kLanes - 1)];
  return result;
}
template <class Vector, class Mask> Vector __builtin_shuffle(Vector values, Mask mask) {
  return gcc::__builtin_shuffle(values, values, mask);
}

template <class A, class B, class T> constexpr bool __builtin_add_overflow_p(A a, B b, T result) {
  return __builtin_add_overflow(a, b, &result);
}
template <class A, class B, class T> constexpr bool __builtin_sub_overflow_p(A a, B b, T result) {
  return __builtin_sub_overflow(a, b, &result);
}
template <class A, class B, class T> constexpr bool __builtin_mul_overflow_p(A a, B b, T result) {
  return __builtin_mul_overflow(a, b, &result);
}

constexpr __uint128_t __builtin_bswap128(__uint128_t value) {
  return __uint128_t{__builtin_bswap64(value)} << 64 | __builtin_bswap64(value >> 64);
}

#ifdef __x86_64__
using __float80 = long double;
#endif

} // namespace gcc
} // namespace cucc
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

#endif
