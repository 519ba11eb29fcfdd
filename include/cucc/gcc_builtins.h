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

// These stand for __builtin_ia32_addps, __builtin_ia32_paddd128 and the like.
template <class V> V __lanes_add(V a, V b) { return a + b; }
template <class V> V __lanes_sub(V a, V b) { return a - b; }
template <class V> V __lanes_mul(V a, V b) { return a * b; }
template <class V> V __lanes_div(V a, V b) { return a / b; }
// A comparison's type is the vector of integers with the same lanes.
template <class V> V __lanes_and(V a, V b) { return V(decltype(a < b)(a) & decltype(a < b)(b)); }
template <class V> V __lanes_or(V a, V b) { return V(decltype(a < b)(a) | decltype(a < b)(b)); }
template <class V> V __lanes_xor(V a, V b) { return V(decltype(a < b)(a) ^ decltype(a < b)(b)); }
template <class V> V __lanes_sqrt(V a) { return __builtin_elementwise_sqrt(a); }
template <class T, class V> void __lanes_storeu(T *to, V a) { __builtin_memcpy(to, &a, sizeof a); }
template <class T> auto __lanes_loadu(const T *from) {
  T lanes __attribute__((vector_size(16)));
  __builtin_memcpy(&lanes, from, sizeof lanes);
  return lanes;
}
#endif

} // namespace gcc
} // namespace cucc
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

#endif
