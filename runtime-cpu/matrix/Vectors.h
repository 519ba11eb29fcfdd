// The CPU's widest vectors, and the operations on them that C++ has no operator for. Everything has
// internal linkage, because each compilation of RunSteps.cpp is for another instruction set.
#pragma once

#include <cstdint>
#include <utility>

#if defined(__x86_64__)
#include <immintrin.h>
#endif

namespace cucc::runtime {
namespace { // NOLINT(misc-anonymous-namespace-in-header)

#if defined(__AVX512F__)
constexpr unsigned kWidth = 16;
#elif defined(__AVX2__)
constexpr unsigned kWidth = 8;
#else
constexpr unsigned kWidth = 4;
#endif

template <class T, unsigned kCount> using Vector [[gnu::vector_size(kCount * sizeof(T))]] = T;
using Words = Vector<uint32_t, kWidth>;
using Floats = Vector<float, kWidth>;

template <class To, class From> To castBits(From from) { return __builtin_bit_cast(To, from); }

template <class V> V loadVector(const void *address) {
  V vector;
  __builtin_memcpy(&vector, address, sizeof vector);
  return vector;
}

template <class V> void storeVector(void *address, V vector) {
  __builtin_memcpy(address, &vector, sizeof vector);
}

/// Returns `kCount` elements. The i-th is the element `kSource(i)` of `low` followed by `high`.
template <unsigned kCount, auto kSource, class V> auto shuffled(V low, V high) {
  return [&]<unsigned... kIndex>(std::integer_sequence<unsigned, kIndex...>) {
    return __builtin_shufflevector(low, high, kSource(kIndex)...);
  }(std::make_integer_sequence<unsigned, kCount>());
}

template <class V> auto concatenated(V low, V high) {
  return shuffled<2 * sizeof low / sizeof low[0], [](unsigned i) { return i; }>(low, high);
}

template <unsigned... kIndex>
[[gnu::always_inline, gnu::flatten]] inline void
callWithEach(std::integer_sequence<unsigned, kIndex...>, auto body) {
  (body(std::integral_constant<unsigned, kIndex>()), ...);
}

/// Inlines `body` for each constant from 0 to below `kCount`.
template <unsigned kCount> [[gnu::always_inline]] inline void unrolled(auto body) {
  callWithEach(std::make_integer_sequence<unsigned, kCount>(), body);
}

inline bool isAnySet(Vector<uint32_t, 8> words) {
  const auto pairs = castBits<Vector<uint64_t, 4>>(words);
  return pairs[0] | pairs[1] | pairs[2] | pairs[3];
}

/// Widens the half in the low bits of each word.
inline Floats widenHalves(Words words) {
  const auto bits = __builtin_convertvector(words, Vector<uint16_t, kWidth>);
  return __builtin_convertvector(castBits<Vector<_Float16, kWidth>>(bits), Floats);
}

/// Rounds to halves, in the low bits of each word. As on a GPU, every NaN becomes 0x7fff.
inline Words narrowToHalves(Floats values) {
  const auto halves = __builtin_convertvector(values, Vector<_Float16, kWidth>);
  const Words bits = __builtin_convertvector(castBits<Vector<uint16_t, kWidth>>(halves), Words);
  return values == values ? bits : Words{} + 0x7fff;
}

/// Adds to each of `sums` the products of the two signed 16-bit integers in a word of `a` and `b`.
inline Words addDotProducts(Words a, Words b, Words sums) {
#if defined(__AVX512VNNI__)
  return Words(_mm512_dpwssd_epi32(__m512i(sums), __m512i(a), __m512i(b)));
#elif defined(__AVX512F__)
  return sums + Words(_mm512_madd_epi16(__m512i(a), __m512i(b)));
#elif defined(__AVX2__)
  return sums + Words(_mm256_madd_epi16(__m256i(a), __m256i(b)));
#else
  using Integers = Vector<int32_t, kWidth>;
  return sums + Words((Integers(a << 16) >> 16) * (Integers(b << 16) >> 16) +
                      (Integers(a) >> 16) * (Integers(b) >> 16));
#endif
}

inline Words countBits(Words words) {
  for (unsigned lane = 0; lane < kWidth; ++lane)
    words[lane] = __builtin_popcount(words[lane]);
  return words;
}

} // namespace
} // namespace cucc::runtime
