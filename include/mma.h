// Warp matrix operations, as shuffles with fixed patterns and ordinary arithmetic.
//
// Lane 4g + q holds columns 2q and 2q + 1 of row g in each 8 x 8 tile of an accumulator, as on
// sm_80. The other layouts are opaque, and are chosen so that each shuffle is one CPU instruction:
// the lane holds a quarter of its own rows of A, and an eighth of its own columns of B.
#ifndef __CUDA_MMA_H__
#define __CUDA_MMA_H__

#include "cuda_bf16.h"
#include "cuda_fp16.h"

#ifdef CUCC_HAS_DEVICE_CODE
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

CUCC_DEVICE float __float_to_tf32(float x) { return cucc::roundToTf32(x); }

namespace details {

/// How an element type is stored, the type that it is multiplied in, and the depth of a product.
template <class T> struct Element;
template <class StoredType, class WideType, int kDepth> struct ElementOf {
  using Stored = StoredType;
  using Wide = WideType;
  static constexpr int depth = kDepth;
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

struct Position {
  unsigned row, column;
};
/// Where an element of A or B is held: in which lane, and at which index of its fragment.
struct Holder {
  unsigned lane, index;
};

/// Each lane has `count` elements. Runs of `run` of them are adjacent in memory.
template <class Use, int M, int N, int K, bool kRowMajor> struct Layout;

template <int M, int N, int K, bool kRowMajor> struct Layout<accumulator, M, N, K, kRowMajor> {
  static constexpr unsigned count = M * N / 32, run = kRowMajor ? 2 : 1;
  CUCC_DEVICE static Position position(unsigned i) {
    return {cucc::lane() / 4 + i / 2 % (M / 8) * 8, cucc::lane() % 4 * 2 + i % 2 + i / (M / 4) * 8};
  }
};

template <int M, int N, int K, bool kRowMajor> struct Layout<matrix_a, M, N, K, kRowMajor> {
  static constexpr unsigned count = M * K / 32, share = K / 4, run = kRowMajor ? share : 1;
  CUCC_DEVICE static Position position(unsigned i) {
    return {cucc::lane() / 4 + i / share * 8, cucc::lane() % 4 * share + i % share};
  }
  /// Of element `k` in this lane's `row`-th row.
  CUCC_DEVICE static Holder holder(unsigned row, unsigned k) {
    return {(cucc::lane() & 28) | k / share, row * share + k % share};
  }
};

template <int M, int N, int K, bool kRowMajor> struct Layout<matrix_b, M, N, K, kRowMajor> {
  static constexpr unsigned count = N * K / 32, share = K / 8, columns = N / 4;
  static constexpr unsigned run = kRowMajor ? 2 : share;
  CUCC_DEVICE static Position position(unsigned i) {
    unsigned column = kRowMajor ? i % columns : i / share;
    return {cucc::lane() / 4 * share + (kRowMajor ? i / columns : i % share),
            cucc::lane() % 4 * 2 + column % 2 + column / 2 * 8};
  }
  /// Of element `k` in this lane's `column`-th column.
  CUCC_DEVICE static Holder holder(unsigned column, unsigned k) {
    return {cucc::lane() % 4 | k / share * 4,
            kRowMajor ? k % share * columns + column : column * share + k % share};
  }
};

// A depth of 4 leaves one element for each lane.
template <bool kRowMajor> struct Layout<matrix_b, 8, 8, 4, kRowMajor> {
  static constexpr unsigned count = 1, run = 1;
  CUCC_DEVICE static Position position(unsigned) {
    return {cucc::lane() / 8, cucc::lane() % 4 * 2 + cucc::lane() / 4 % 2};
  }
  CUCC_DEVICE static Holder holder(unsigned column, unsigned k) {
    return {cucc::lane() % 4 | column * 4 | k * 8, 0};
  }
};

/// Calls `copy` with the first index and the offset in memory of each of this lane's runs.
template <class Shape, bool kRowMajor, class Copy>
CUCC_DEVICE void forEachRun(unsigned stride, Copy copy) {
  // The tile may have been written by the warp's other lanes, and may be overwritten next.
  __syncwarp();
#pragma GCC unroll 16
  for (unsigned i = 0; i < Shape::count; i += Shape::run) {
    Position at = Shape::position(i);
    copy(i, int(kRowMajor ? at.row * stride + at.column : at.column * stride + at.row));
  }
  __syncwarp();
}

template <class Use, int M, int N, int K, bool kRowMajor, class T>
CUCC_DEVICE void load(T *elements, const T *matrix, unsigned stride) {
  using Shape = Layout<Use, M, N, K, kRowMajor>;
  forEachRun<Shape, kRowMajor>(stride, [=](unsigned i, int offset) {
    __builtin_memcpy(elements + i, matrix + offset, Shape::run * sizeof(T));
  });
}

template <int M, int N, int K, bool kRowMajor, class T>
CUCC_DEVICE void store(T *matrix, const T *elements, unsigned stride) {
  using Shape = Layout<accumulator, M, N, K, kRowMajor>;
  forEachRun<Shape, kRowMajor>(stride, [=](unsigned i, int offset) {
    __builtin_memcpy(matrix + offset, elements + i, Shape::run * sizeof(T));
  });
}

CUCC_DEVICE float multiplyAdd(float a, float b, float sum) { return __builtin_fmaf(a, b, sum); }
CUCC_DEVICE double multiplyAdd(double a, double b, double sum) { return __builtin_fma(a, b, sum); }
CUCC_DEVICE int multiplyAdd(int a, int b, int sum) { return int(unsigned(a * b) + unsigned(sum)); }

template <int M, int N, int K, class Wide, class A, class B>
CUCC_LARGE_DEVICE void addProduct(Wide *sums, const A &a, const B &b) {
  constexpr unsigned kRows = M / 8, kColumns = N / 4;
  auto fetch = [](const auto &matrix, Holder holder) {
    return cucc::shuffle(~0u, Element<typename A::element_type>::widen(matrix.x[holder.index]),
                         holder.lane);
  };
#pragma GCC unroll 16
  for (unsigned k = 0; k < K; ++k) {
    Wide fromA[kRows];
#pragma GCC unroll 4
    for (unsigned row = 0; row < kRows; ++row)
      fromA[row] = fetch(a, A::layout::holder(row, k));
#pragma GCC unroll 8
    for (unsigned column = 0; column < kColumns; ++column) {
      Wide fromB = fetch(b, B::layout::holder(column, k));
#pragma GCC unroll 4
      for (unsigned row = 0; row < kRows; ++row) {
        Wide &sum = sums[(column / 2 * kRows + row) * 2 + column % 2];
        sum = multiplyAdd(fromA[row], fromB, sum);
      }
    }
  }
}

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
  static_assert(K == 16 ? M * N == 256 && M >= 8 && N >= 8
                        : M == 2 * K && N == M && (K == 4 || K == 8),
                "unsupported WMMA shape");
  static_assert(__is_same(Use, accumulator) || K == details::Element<T>::depth,
                "unsupported WMMA shape for this element type");

  using element_type = T;
  using storage_element_type = typename details::Element<T>::Stored;
  using layout = details::Layout<Use, M, N, K, __is_same(Order, row_major)>;
  // On a GPU, half operands have 16 elements whatever their shape. The surplus repeats the rest.
  enum : int {
    num_elements = __is_same(T, __half) && !__is_same(Use, accumulator) ? 16 : layout::count,
    num_storage_elements = num_elements
  };

  storage_element_type x[num_elements];
};

template <class Use, int M, int N, int K, class T, class Order>
CUCC_DEVICE void fill_fragment(fragment<Use, M, N, K, T, Order> &matrix,
                               const typename details::Element<T>::Stored &value) {
#pragma GCC unroll 16
  for (int i = 0; i < matrix.num_elements; ++i)
    matrix.x[i] = value;
}

template <class Use, int M, int N, int K, class T, class Order>
CUCC_DEVICE void load_matrix_sync(fragment<Use, M, N, K, T, Order> &matrix,
                                  const typename details::Element<T>::Stored *from,
                                  unsigned stride) {
  static_assert(!__is_same(Use, accumulator), "an accumulator is loaded with a layout_t");
  details::load<Use, M, N, K, __is_same(Order, row_major)>(matrix.x, from, stride);
  constexpr int kCount = fragment<Use, M, N, K, T, Order>::layout::count;
#pragma GCC unroll 16
  for (int i = kCount; i < matrix.num_elements; ++i)
    matrix.x[i] = matrix.x[i % kCount];
}

template <int M, int N, int K, class T>
CUCC_DEVICE void load_matrix_sync(fragment<accumulator, M, N, K, T> &matrix, const T *from,
                                  unsigned stride, layout_t order) {
  if (order == mem_row_major)
    details::load<accumulator, M, N, K, true>(matrix.x, from, stride);
  else
    details::load<accumulator, M, N, K, false>(matrix.x, from, stride);
}

template <int M, int N, int K, class T>
CUCC_DEVICE void store_matrix_sync(T *to, const fragment<accumulator, M, N, K, T> &matrix,
                                   unsigned stride, layout_t order) {
  if (order == mem_row_major)
    details::store<M, N, K, true>(to, matrix.x, stride);
  else
    details::store<M, N, K, false>(to, matrix.x, stride);
}

/// d = a * b + c, limited to the finite range of its type if `saturates`.
template <int M, int N, int K, class D, class T, class OrderA, class OrderB, class C>
CUCC_DEVICE void mma_sync(fragment<accumulator, M, N, K, D> &d,
                          const fragment<matrix_a, M, N, K, T, OrderA> &a,
                          const fragment<matrix_b, M, N, K, T, OrderB> &b,
                          const fragment<accumulator, M, N, K, C> &c, bool saturates = false) {
  constexpr unsigned kCount = M * N / 32;
  typename details::Element<T>::Wide sums[kCount];
#pragma GCC unroll 8
  for (unsigned i = 0; i < kCount; ++i)
    sums[i] = saturates ? 0 : details::Element<C>::widen(c.x[i]);

  details::addProduct<M, N, K>(sums, a, b);
#pragma GCC unroll 8
  for (unsigned i = 0; i < kCount; ++i)
    d.x[i] = details::Element<D>::narrow(
        saturates ? details::addSaturated(sums[i], details::Element<C>::widen(c.x[i]), d.x)
                  : sums[i]);
}

} // namespace wmma
} // namespace nvcuda
#endif

#endif
