// Warp matrix operations, as shuffles with fixed patterns and ordinary arithmetic.
//
// Fragments are laid out as on sm_80, which programs rely on although CUDA does not promise it.
#ifndef __CUDA_MMA_H__
#define __CUDA_MMA_H__

#include "cuda_bf16.h"
#include "cuda_fp16.h"

#ifdef CUCC_HAS_DEVICE_CODE
#include "cucc/device/transpose.h"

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

CUCC_DEVICE float __float_to_tf32(float x) { return cucc::roundToTf32(x); }

namespace details {

/// How an element type is stored, the type that it is multiplied in, and the depth of a product.
template <class T> struct Element;
template <class StoredType, class WideType, int kDepth> struct ElementOf {
  using Stored = StoredType;
  using Wide = WideType;
  using InMemory = Stored;
  static constexpr int depth = kDepth, packing = 1;
  CUCC_DEVICE static Stored filledWith(Stored x) { return x; }
  CUCC_DEVICE static Wide widen(Stored x) { return x; }
  CUCC_DEVICE static Stored narrow(Wide x) { return Stored(x); }
};
template <> struct Element<double> : ElementOf<double, double, 4> {};
template <> struct Element<float> : ElementOf<float, float, 0> {};
template <> struct Element<int> : ElementOf<int, int, 0> {};
template <> struct Element<signed char> : ElementOf<signed char, int, 16> {};
template <> struct Element<unsigned char> : ElementOf<unsigned char, int, 16> {};
template <> struct Element<precision::tf32> : ElementOf<float, float, 8> {
  CUCC_DEVICE static float widen(float x) {
    return cucc::bitCast<float>(cucc::bitsOf(x) & 0xffffe000);
  }
};
template <> struct Element<__half> : ElementOf<__half, float, 16> {
  CUCC_DEVICE static float widen(__half x) { return __half2float(x); }
  CUCC_DEVICE static __half narrow(float x) { return __float2half(x); }
};
template <> struct Element<__nv_bfloat16> : ElementOf<__nv_bfloat16, float, 16> {
  CUCC_DEVICE static float widen(__nv_bfloat16 x) { return __bfloat162float(x); }
};

/// Elements of less than a byte are stored, moved and multiplied a word at a time.
template <class Word, int kBits> struct PackedElements : ElementOf<Word, Word, 128 / kBits> {
  using InMemory = void;
  static constexpr int packing = 32 / kBits;
  static constexpr unsigned mask = (1 << kBits) - 1;
  CUCC_DEVICE static Word filledWith(Word x) { return Word((x & mask) * (~0u / mask)); }
};
template <> struct Element<experimental::precision::u4> : PackedElements<unsigned, 4> {};
template <> struct Element<experimental::precision::s4> : PackedElements<int, 4> {};
template <> struct Element<experimental::precision::b1> : PackedElements<unsigned, 1> {};

/// A matrix as lines, which are its rows or its columns. In the lines g, g + 8 and so on, lane
/// 4g + q holds the q-th of each four runs of adjacent elements. Its elements are ordered by tile
/// of `kGroups` such lines, then along the lines.
template <int kLines, int kLength, int kRun, int kGroups, bool kLinesAreRows> struct Lines {
  static constexpr unsigned count = kLines * kLength / 32, groups = kLines / 8, length = kLength;
  static constexpr unsigned run = kRun, chunks = kLength / (4 * kRun);
  static constexpr bool linesAreRows = kLinesAreRows;

  /// Of the element at `place` in the `group`-th line, within the lane that has it.
  CUCC_DEVICE static unsigned index(unsigned group, unsigned place) {
    return ((group / kGroups * chunks + place / (4 * run)) * kGroups + group % kGroups) * run +
           place % run;
  }
  CUCC_DEVICE static unsigned quarter(unsigned place) { return place / run % 4; }
};

// The shape m8n32 is held as the transpose of m32n8.
template <class Use, int M, int N, class T> struct Layout {
  static constexpr bool isA = __is_same(Use, matrix_a);
  static constexpr int lines = isA ? M : N, bytes = sizeof(typename Element<T>::Stored);
  using Type = Lines<lines, Element<T>::depth / Element<T>::packing, (bytes < 4 ? 4 / bytes : 1),
                     (isA == (M >= N) && lines > 8 ? 2 : 1), isA>;
};
template <int M, int N, class T> struct Layout<accumulator, M, N, T> {
  static constexpr int lines = M >= N ? M : N;
  using Type = Lines<lines, M * N / lines, 2, lines / 8, (M >= N)>;
};

/// Calls `copy` with the index, the offset in memory and the length of each of this lane's pieces.
template <class Shape, bool kRowMajor, class Copy>
CUCC_DEVICE void forEachPiece(unsigned stride, Copy copy) {
  constexpr bool kAlongLines = kRowMajor == Shape::linesAreRows;
  constexpr unsigned kPiece = kAlongLines ? Shape::run : 1;
  // The tile may have been written by the warp's other lanes, and may be overwritten next.
  __syncwarp();
#pragma GCC unroll 16
  for (unsigned i = 0; i < Shape::count; i += kPiece) {
    unsigned group = i / (Shape::length / 4), within = i % (Shape::length / 4);
    unsigned first = within / Shape::run * 4 * Shape::run + within % Shape::run;
    unsigned line = cucc::lane() / 4 + 8 * group, place = first + cucc::lane() % 4 * Shape::run;
    copy(Shape::index(group, first),
         int(kAlongLines ? line * stride + place : place * stride + line), kPiece);
  }
  __syncwarp();
}

/// For elements of 16 bits, which a CPU cannot gather one by one.
template <class Shape, class T>
CUCC_DEVICE void loadTransposed(T *elements, const T *matrix, unsigned stride) {
  __syncwarp();
#pragma GCC unroll 8
  for (unsigned i = 0; i < Shape::count / 2; ++i) {
    unsigned group = i / Shape::chunks, first = i % Shape::chunks * 8;
    uint32_t pair;
    __builtin_memcpy(
        &pair, matrix + int((first + cucc::lane() / 4) * stride + 8 * group + cucc::lane() % 4 * 2),
        4);
    pair = cucc::transposeInWarp(pair);
    __builtin_memcpy(elements + Shape::index(group, first), &pair, 4);
  }
}

template <class Shape, bool kRowMajor, class T>
CUCC_DEVICE void load(T *elements, const T *matrix, unsigned stride) {
  if (sizeof(T) == 2 && kRowMajor != Shape::linesAreRows)
    return loadTransposed<Shape>(elements, matrix, stride);
  forEachPiece<Shape, kRowMajor>(stride, [=](unsigned i, int offset, unsigned length) {
    __builtin_memcpy(elements + i, matrix + offset, length * sizeof(T));
  });
}

template <class Shape, bool kRowMajor, class T>
CUCC_DEVICE void store(T *matrix, const T *elements, unsigned stride) {
  forEachPiece<Shape, kRowMajor>(stride, [=](unsigned i, int offset, unsigned length) {
    __builtin_memcpy(matrix + offset, elements + i, length * sizeof(T));
  });
}

template <class T> struct MultiplyAdd {
  CUCC_DEVICE float operator()(float a, float b, float sum) const {
    return __builtin_fmaf(a, b, sum);
  }
  CUCC_DEVICE double operator()(double a, double b, double sum) const {
    return __builtin_fma(a, b, sum);
  }
  template <class Word> CUCC_DEVICE int operator()(Word a, Word b, int sum) const {
    constexpr int kBits = 32 / Element<T>::packing;
#pragma GCC unroll 8
    for (int shift = 0; shift < 32; shift += kBits)
      sum = int(unsigned(sum) + unsigned((Word(unsigned(a) << shift) >> (32 - kBits)) *
                                         (Word(unsigned(b) << shift) >> (32 - kBits))));
    return sum;
  }
};
struct CountBits {
  experimental::bmmaBitOp operation;
  CUCC_DEVICE int operator()(unsigned a, unsigned b, int sum) const {
    return int(unsigned(sum) +
               __builtin_popcount(operation == experimental::bmmaBitOpAND ? a & b : a ^ b));
  }
};

/// The lines of `tall` are those of the sums.
template <class Sum, class Tall, class Flat, class Step>
CUCC_LARGE_DEVICE void addProduct(Sum *sums, const Tall &tall, const Flat &flat, Step step) {
  using Operand = Element<typename Tall::element_type>;
  constexpr unsigned kGroups = Tall::layout::groups;
#pragma GCC unroll 16
  for (unsigned k = 0; k < Tall::layout::length; ++k) {
    unsigned quarter = Tall::layout::quarter(k);
    typename Operand::Wide fromTall[kGroups];
#pragma GCC unroll 4
    for (unsigned group = 0; group < kGroups; ++group)
      fromTall[group] = cucc::shuffle(~0u, Operand::widen(tall.x[Tall::layout::index(group, k)]),
                                      (cucc::lane() & 28) | quarter);
#pragma GCC unroll 4
    for (unsigned i = 0; i < 2 * Flat::layout::groups; ++i) {
      auto fromFlat = cucc::shuffle(~0u, Operand::widen(flat.x[Flat::layout::index(i / 2, k)]),
                                    cucc::lane() % 4 * 8 | i % 2 * 4 | quarter);
#pragma GCC unroll 4
      for (unsigned group = 0; group < kGroups; ++group) {
        Sum &sum = sums[(i / 2 * kGroups + group) * 2 + i % 2];
        sum = step(fromTall[group], fromFlat, sum);
      }
    }
  }
}

template <bool kFirst> struct Pick {
  template <class A, class B> CUCC_DEVICE static const A &of(const A &a, const B &) { return a; }
};
template <> struct Pick<false> {
  template <class A, class B> CUCC_DEVICE static const B &of(const A &, const B &b) { return b; }
};

template <class Real> CUCC_DEVICE Real addFinite(Real a, Real b, Real largest) {
  Real sum = a + b;
  return sum == sum ? cucc::clamp(sum, -largest, largest) : 0;
}
template <class T> CUCC_DEVICE T addSaturated(T a, T b, T *) {
  return addFinite<T>(a, b, sizeof(T) == 4 ? __FLT_MAX__ : __DBL_MAX__);
}
CUCC_DEVICE float addSaturated(float a, float b, __half *) { return addFinite(a, b, 65504.0f); }
CUCC_DEVICE int addSaturated(int a, int b, int *) { return cucc::saturate<int>(int64_t(a) + b); }

} // namespace details

template <class Use, int M, int N, int K, class T, class Order = void> struct fragment {
  static_assert(K == 16  ? M * N == 256 && M >= 8 && N >= 8
                : K == 8 ? M == 16 && N == 16
                         : M == 8 && N == 8 && (K == 4 || K == 32 || K == 128),
                "unsupported WMMA shape");
  static_assert(__is_same(Use, accumulator) || K == details::Element<T>::depth,
                "unsupported WMMA shape for this element type");
  static_assert(details::Element<T>::packing == 1 ||
                    __is_same(Use, matrix_a) == __is_same(Order, row_major),
                "elements below a byte need a row-major A and a column-major B");

  using element_type = T;
  using storage_element_type = typename details::Element<T>::Stored;
  using layout = typename details::Layout<Use, M, N, T>::Type;
  // On a GPU, half operands have 16 elements whatever their shape. The surplus repeats the rest.
  enum : int {
    num_storage_elements =
        __is_same(T, __half) && !__is_same(Use, accumulator) ? 16 : layout::count,
    num_elements = num_storage_elements * details::Element<T>::packing
  };

  alignas(4) alignas(storage_element_type) storage_element_type x[num_storage_elements];
};

template <class Use, int M, int N, int K, class T, class Order>
CUCC_DEVICE void fill_fragment(fragment<Use, M, N, K, T, Order> &matrix,
                               const typename details::Element<T>::Stored &value) {
#pragma GCC unroll 16
  for (int i = 0; i < matrix.num_storage_elements; ++i)
    matrix.x[i] = details::Element<T>::filledWith(value);
}

template <class Use, int M, int N, int K, class T, class Order>
CUCC_DEVICE void load_matrix_sync(fragment<Use, M, N, K, T, Order> &matrix,
                                  const typename details::Element<T>::InMemory *from,
                                  unsigned stride) {
  static_assert(!__is_same(Use, accumulator), "an accumulator is loaded with a layout_t");
  using Fragment = fragment<Use, M, N, K, T, Order>;
  details::load<typename Fragment::layout, __is_same(Order, row_major)>(
      matrix.x, static_cast<const typename Fragment::storage_element_type *>(from),
      stride / details::Element<T>::packing);
  constexpr int kCount = Fragment::layout::count;
#pragma GCC unroll 16
  for (int i = kCount; i < matrix.num_storage_elements; ++i)
    matrix.x[i] = matrix.x[i % kCount];
}

template <int M, int N, int K, class T>
CUCC_DEVICE void load_matrix_sync(fragment<accumulator, M, N, K, T> &matrix, const T *from,
                                  unsigned stride, layout_t order) {
  using Shape = typename details::Layout<accumulator, M, N, T>::Type;
  if (order == mem_row_major)
    details::load<Shape, true>(matrix.x, from, stride);
  else
    details::load<Shape, false>(matrix.x, from, stride);
}

template <int M, int N, int K, class T>
CUCC_DEVICE void store_matrix_sync(T *to, const fragment<accumulator, M, N, K, T> &matrix,
                                   unsigned stride, layout_t order) {
  using Shape = typename details::Layout<accumulator, M, N, T>::Type;
  if (order == mem_row_major)
    details::store<Shape, true>(to, matrix.x, stride);
  else
    details::store<Shape, false>(to, matrix.x, stride);
}

/// d = a * b + c, limited to the finite range of its type if `saturates`.
template <int M, int N, int K, class D, class T, class OrderA, class OrderB, class C>
CUCC_DEVICE void mma_sync(fragment<accumulator, M, N, K, D> &d,
                          const fragment<matrix_a, M, N, K, T, OrderA> &a,
                          const fragment<matrix_b, M, N, K, T, OrderB> &b,
                          const fragment<accumulator, M, N, K, C> &c, bool saturates = false) {
  constexpr unsigned kCount = M * N / 32;
  typename details::Element<D>::Wide sums[kCount];
#pragma GCC unroll 8
  for (unsigned i = 0; i < kCount; ++i)
    sums[i] = saturates ? 0 : details::Element<C>::widen(c.x[i]);

  details::addProduct(sums, details::Pick<(M >= N)>::of(a, b), details::Pick<(M < N)>::of(a, b),
                      details::MultiplyAdd<T>());
#pragma GCC unroll 8
  for (unsigned i = 0; i < kCount; ++i)
    d.x[i] = details::Element<D>::narrow(
        saturates ? details::addSaturated(sums[i], details::Element<C>::widen(c.x[i]), d.x)
                  : sums[i]);
}

/// d = c + how many bits of `operation`, on a row of a and a column of b, are set.
CUCC_DEVICE void
bmma_sync(fragment<accumulator, 8, 8, 128, int> &d,
          const fragment<matrix_a, 8, 8, 128, experimental::precision::b1, row_major> &a,
          const fragment<matrix_b, 8, 8, 128, experimental::precision::b1, col_major> &b,
          const fragment<accumulator, 8, 8, 128, int> &c,
          experimental::bmmaBitOp operation = experimental::bmmaBitOpXOR,
          experimental::bmmaAccumulateOp = experimental::bmmaAccumulateOpPOPC) {
  d = c;
  details::addProduct(d.x, a, b, details::CountBits{operation});
}

} // namespace wmma
} // namespace nvcuda
#endif

#endif
