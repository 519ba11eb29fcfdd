// The C++ interface to warp matrix operations. It maps fragment types to the layouts of
// cucc/device/matrix_layout.h and to the operations of cucc/abi/matrices.h.
#ifndef __CUDA_MMA_H__
#define __CUDA_MMA_H__

#include "cuda_bf16.h"
#include "cuda_fp16.h"

#ifdef CUCC_HAS_DEVICE_CODE
#include "cucc/device/matrix.h"
#include "cucc/device/simd_in_word.h"

namespace nvcuda {
namespace wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
}

namespace experimental {
namespace precision {
struct u4;
struct s4;
struct b1;
} // namespace precision
enum bmmaBitOp { bmmaBitOpXOR = 1, bmmaBitOpAND = 2 };
enum bmmaAccumulateOp { bmmaAccumulateOpPOPC = 1 };
} // namespace experimental

CUCC_DEVICE float __float_to_tf32(float x) {
  return cucc::bitCast<float>(cucc::Tf32Format::encode(x));
}

namespace details {

using namespace cucc::matrix;

/// How an element type is stored and multiplied. `kDepth` is the K of its shapes.
template <class T> struct Traits;
template <class StoredType, unsigned kElementBits, Element kAs = Element(), int kK = 0>
struct TraitsOf {
  using Stored = StoredType;
  using InMemory = Stored;
  static constexpr int kBits = kElementBits, kDepth = kK;
  static constexpr uint32_t kProduct =
      productOf(kAs, kAs) | (kElementBits == 16 || kAs == Element::TF32 ? uint32_t(kTwoChunks) : 0);
  CUCC_DEVICE static Stored filledWith(Stored x) { return x; }
};
/// Elements narrower than a byte are stored a word at a time.
template <class Word, unsigned kBits, Element kAs>
struct PackedTraits : TraitsOf<Word, kBits, kAs, 128 / kBits> {
  using InMemory = void;
  static constexpr unsigned kMask = (1 << kBits) - 1;
  CUCC_DEVICE static Word filledWith(Word x) { return Word((x & kMask) * (~0u / kMask)); }
};

template <> struct Traits<float> : TraitsOf<float, 32> {};
template <> struct Traits<int> : TraitsOf<int, 32> {};
template <> struct Traits<double> : TraitsOf<double, 64, Element::F64, 4> {};
template <> struct Traits<precision::tf32> : TraitsOf<float, 32, Element::TF32, 8> {};
template <> struct Traits<__half> : TraitsOf<__half, 16, Element::F16, 16> {};
template <> struct Traits<__nv_bfloat16> : TraitsOf<__nv_bfloat16, 16, Element::BF16, 16> {};
template <> struct Traits<signed char> : TraitsOf<signed char, 8, Element::S8, 16> {};
template <> struct Traits<unsigned char> : TraitsOf<unsigned char, 8, Element::U8, 16> {};
template <> struct Traits<experimental::precision::u4> : PackedTraits<unsigned, 4, Element::U4> {};
template <> struct Traits<experimental::precision::s4> : PackedTraits<int, 4, Element::S4> {};
template <> struct Traits<experimental::precision::b1> : PackedTraits<unsigned, 1, Element::B1> {};

template <class Use, int M, int N, int K, class T> CUCC_HOST_DEVICE constexpr Layout layoutOf() {
  const Role role = __is_same(Use, matrix_a)   ? Role::A
                    : __is_same(Use, matrix_b) ? Role::B
                                               : Role::Accumulator;
  return cucc::matrix::layoutOf(role, {M, N, K}, Traits<T>::kBits, __is_same(T, __half));
}

/// Returns the word at `first + index` of a fragment, or 0 unless `index` is below `count`.
CUCC_DEVICE uint32_t wordOf(const void *fragment, unsigned first, unsigned count, unsigned index) {
  uint32_t word = 0;
  if (index < count)
    __builtin_memcpy(&word, static_cast<const char *>(fragment) + 4 * (first + index), 4);
  return word;
}

/// Computes d = a * b + c. `d` may be `c`.
template <int M, int N, int K, class T, uint32_t kOptions = 0, class D, class C>
CUCC_DEVICE void multiplyAdd(D *d, const void *a, const void *b, const C *c) {
  constexpr uint32_t kOperation = Traits<T>::kProduct | kOptions |
                                  (sizeof(C) == 2 ? uint32_t(kHalfAddends) : 0) |
                                  (sizeof(D) == 2 ? uint32_t(kHalfResults) : 0);
  constexpr Shape kShape = {M, N, K};
  const void *left = kShape.isTransposed() ? b : a, *right = kShape.isTransposed() ? a : b;
#pragma GCC unroll 2
  for (unsigned index = 0; index < tilesOf(kShape); ++index) {
    const Tile in = tileOf(kShape, index, Traits<T>::kBits, 8 * sizeof(C));
    const Tile out = tileOf(kShape, index, Traits<T>::kBits, 8 * sizeof(D));
    const auto ofLeft = [&](unsigned i) { return wordOf(left, in.firstLeft, in.leftWords, i); };
    const auto ofRight = [&](unsigned i) { return wordOf(right, in.firstRight, in.rightWords, i); };
    const auto addend = [&](unsigned i) { return wordOf(c, in.firstSum, in.sumWords, i); };
    const Results sums = __cucc_multiply_matrices(~0u, kOperation, ofLeft(0), ofLeft(1), ofLeft(2),
                                                  ofLeft(3), ofRight(0), ofRight(1), addend(0),
                                                  addend(1), addend(2), addend(3));
#pragma GCC unroll 4
    for (unsigned i = 0; i < out.sumWords; ++i) {
      const uint32_t word = sums[i];
      __builtin_memcpy(reinterpret_cast<char *>(d) + 4 * (out.firstSum + i), &word, 4);
    }
  }
}

// A saturating product is summed from zero, and only its addition to the addend saturates. A sum of
// halves is computed in float.

CUCC_DEVICE int addSaturated(int a, int b) { return cucc::saturate<int>(int64_t(a) + b); }
template <class Float> CUCC_DEVICE Float addSaturated(Float a, Float b) {
  constexpr Float kLargest = sizeof(Float) == 4 ? __FLT_MAX__ : __DBL_MAX__;
  Float sum = a + b;
  return sum == sum ? cucc::clamp(sum, -kLargest, kLargest) : 0;
}
template <class T> CUCC_DEVICE T toSum(T element) { return element; }
CUCC_DEVICE float toSum(__half element) { return __half2float(element); }
template <class T, class Sum> CUCC_DEVICE void fromSum(T &element, Sum sum) { element = sum; }
CUCC_DEVICE void fromSum(__half &element, float sum) {
  element = __float2half(cucc::clamp(sum, -65504.0f, 65504.0f));
}

} // namespace details

template <class Use, int M, int N, int K, class T, class Order = void> struct fragment {
  static_assert(K == 16  ? M * N == 256 && M >= 8 && N >= 8
                : K == 8 ? M == 16 && N == 16
                         : M == 8 && N == 8 && (K == 4 || K == 32 || K == 128),
                "unsupported WMMA shape");
  static_assert(__is_same(Use, accumulator) || K == details::Traits<T>::kDepth,
                "unsupported WMMA shape for this element type");
  static_assert(details::Traits<T>::kBits >= 8 ||
                    __is_same(Use, matrix_a) == __is_same(Order, row_major),
                "elements below a byte need a row-major A and a column-major B");

  using element_type = T;
  using storage_element_type = typename details::Traits<T>::Stored;
  enum : int {
    num_storage_elements = details::layoutOf<Use, M, N, K, T>().fragmentSize(),
    num_elements = num_storage_elements * details::layoutOf<Use, M, N, K, T>().packing
  };

  alignas(4) alignas(storage_element_type) storage_element_type x[num_storage_elements];
};

template <class Use, int M, int N, int K, class T, class Order>
CUCC_DEVICE void fill_fragment(fragment<Use, M, N, K, T, Order> &matrix,
                               const typename details::Traits<T>::Stored &value) {
#pragma GCC unroll 16
  for (int i = 0; i < matrix.num_storage_elements; ++i)
    matrix.x[i] = details::Traits<T>::filledWith(value);
}

template <class Use, int M, int N, int K, class T, class Order>
CUCC_DEVICE void load_matrix_sync(fragment<Use, M, N, K, T, Order> &matrix,
                                  const typename details::Traits<T>::InMemory *from,
                                  unsigned stride) {
  static_assert(!__is_same(Use, accumulator), "an accumulator is loaded with a layout_t");
  constexpr details::Layout kLayout = details::layoutOf<Use, M, N, K, T>();
  details::load(kLayout, __is_same(Order, row_major), matrix.x,
                static_cast<const typename details::Traits<T>::Stored *>(from), stride);
}

// When an accumulator is loaded or stored, `order` may be known only at run time. Branching on it
// lets each call pass a constant, so that the callee's loops still unroll.

template <int M, int N, int K, class T>
CUCC_DEVICE void load_matrix_sync(fragment<accumulator, M, N, K, T> &matrix, const T *from,
                                  unsigned stride, layout_t order) {
  constexpr details::Layout kLayout = details::layoutOf<accumulator, M, N, K, T>();
  if (order == mem_row_major)
    details::load(kLayout, true, matrix.x, from, stride);
  else
    details::load(kLayout, false, matrix.x, from, stride);
}

template <int M, int N, int K, class T>
CUCC_DEVICE void store_matrix_sync(T *to, const fragment<accumulator, M, N, K, T> &matrix,
                                   unsigned stride, layout_t order) {
  constexpr details::Layout kLayout = details::layoutOf<accumulator, M, N, K, T>();
  if (order == mem_row_major)
    details::store(kLayout, true, matrix.x, to, stride);
  else
    details::store(kLayout, false, matrix.x, to, stride);
}

/// Computes d = a * b + c. With `saturates`, the result is limited to the finite range of its type.
template <int M, int N, int K, class D, class T, class OrderA, class OrderB, class C>
CUCC_DEVICE void mma_sync(fragment<accumulator, M, N, K, D> &d,
                          const fragment<matrix_a, M, N, K, T, OrderA> &a,
                          const fragment<matrix_b, M, N, K, T, OrderB> &b,
                          const fragment<accumulator, M, N, K, C> &c, bool saturates = false) {
  if (!saturates)
    return details::multiplyAdd<M, N, K, T>(d.x, a.x, b.x, c.x);
  decltype(details::toSum(c.x[0])) products[M * N / 32] = {};
  details::multiplyAdd<M, N, K, T>(products, a.x, b.x, products);
#pragma GCC unroll 8
  for (int i = 0; i < d.num_elements; ++i)
    details::fromSum(d.x[i], details::addSaturated(products[i], details::toSum(c.x[i])));
}

/// Computes each element of d as the element of c plus the number of set bits in the AND or XOR of
/// a row of a and a column of b.
CUCC_DEVICE void
bmma_sync(fragment<accumulator, 8, 8, 128, int> &d,
          const fragment<matrix_a, 8, 8, 128, experimental::precision::b1, row_major> &a,
          const fragment<matrix_b, 8, 8, 128, experimental::precision::b1, col_major> &b,
          const fragment<accumulator, 8, 8, 128, int> &c,
          experimental::bmmaBitOp operation = experimental::bmmaBitOpXOR,
          experimental::bmmaAccumulateOp = experimental::bmmaAccumulateOpPOPC) {
  using Bit = experimental::precision::b1;
  if (operation == experimental::bmmaBitOpAND)
    details::multiplyAdd<8, 8, 128, Bit>(d.x, a.x, b.x, c.x);
  else
    details::multiplyAdd<8, 8, 128, Bit, details::kXor>(d.x, a.x, b.x, c.x);
}

} // namespace wmma
} // namespace nvcuda
#endif

#endif
