// The C++ interface to warp matrix operations. It maps fragment types to the layouts and the
// arithmetic that cucc/device/matrix.h defines.
#ifndef __CUDA_MMA_H__
#define __CUDA_MMA_H__

#include "cuda_bf16.h"
#include "cuda_fp16.h"

#ifdef CUCC_HAS_DEVICE_CODE
#include "cucc/device/matrix.h"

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
template <class T> struct Element;
template <class StoredType, unsigned kElementBits, class ArithmeticType = void, int kK = 0>
struct ElementOf {
  using Stored = StoredType;
  using Arithmetic = ArithmeticType;
  using InMemory = Stored;
  static constexpr int kBits = kElementBits, kDepth = kK;
  CUCC_DEVICE static Stored filledWith(Stored x) { return x; }
};
/// Elements narrower than a byte are stored a word at a time.
template <class Word, unsigned kBits, class Arithmetic>
struct PackedElement : ElementOf<Word, kBits, Arithmetic, 128 / kBits> {
  using InMemory = void;
  static constexpr unsigned kMask = (1 << kBits) - 1;
  CUCC_DEVICE static Word filledWith(Word x) { return Word((x & kMask) * (~0u / kMask)); }
};
template <class Byte>
using ByteElement = ElementOf<Byte, 8, IntegerArithmetic<cucc::PartsOf<Byte>>, 16>;
template <class Word>
using NibbleElement =
    PackedElement<Word, 4, IntegerArithmetic<cucc::Parts<4, cucc::isSigned<Word>()>>>;

template <> struct Element<float> : ElementOf<float, 32> {};
template <> struct Element<int> : ElementOf<int, 32> {};
template <> struct Element<double> : ElementOf<double, 64, DoubleArithmetic, 4> {};
template <>
struct Element<precision::tf32> : ElementOf<float, 32, FloatArithmetic<cucc::Tf32Format>, 8> {};
template <>
struct Element<__half> : ElementOf<__half, 16, FloatArithmetic<cucc::HalfFormat>, 16> {};
template <>
struct Element<__nv_bfloat16>
    : ElementOf<__nv_bfloat16, 16, FloatArithmetic<cucc::BFloat16Format>, 16> {};
template <> struct Element<signed char> : ByteElement<signed char> {};
template <> struct Element<unsigned char> : ByteElement<unsigned char> {};
template <> struct Element<experimental::precision::u4> : NibbleElement<unsigned> {};
template <> struct Element<experimental::precision::s4> : NibbleElement<int> {};
template <> struct Element<experimental::precision::b1> : PackedElement<unsigned, 1, void> {};

template <class Use, int M, int N, int K, class T> CUCC_HOST_DEVICE constexpr Layout layoutOf() {
  const Role role = __is_same(Use, matrix_a)   ? Role::A
                    : __is_same(Use, matrix_b) ? Role::B
                                               : Role::Accumulator;
  return cucc::matrix::layoutOf(role, {M, N, K}, Element<T>::kBits, __is_same(T, __half));
}

// An accumulator of halves is summed in float. A saturating product is therefore clamped to the
// range of half when it is converted back.
template <class T> CUCC_DEVICE T toSum(T element) { return element; }
CUCC_DEVICE float toSum(__half element) { return __half2float(element); }
template <class T, class Sum> CUCC_DEVICE void fromSum(T &element, Sum sum, bool) { element = sum; }
CUCC_DEVICE void fromSum(__half &element, float sum, bool saturates) {
  element = __float2half(saturates ? cucc::clamp(sum, -65504.0f, 65504.0f) : sum);
}

/// All products of one shape and type share this copy of the unrolled loops.
template <int M, int N, int K, class Arithmetic>
CUCC_LARGE_DEVICE void multiplyAdd(typename Arithmetic::Sum *sums, const void *a, const void *b,
                                   bool saturates) {
  cucc::matrix::multiplyAdd<Arithmetic>({M, N, K}, sums, a, b, saturates);
}

} // namespace details

template <class Use, int M, int N, int K, class T, class Order = void> struct fragment {
  static_assert(K == 16  ? M * N == 256 && M >= 8 && N >= 8
                : K == 8 ? M == 16 && N == 16
                         : M == 8 && N == 8 && (K == 4 || K == 32 || K == 128),
                "unsupported WMMA shape");
  static_assert(__is_same(Use, accumulator) || K == details::Element<T>::kDepth,
                "unsupported WMMA shape for this element type");
  static_assert(details::Element<T>::kBits >= 8 ||
                    __is_same(Use, matrix_a) == __is_same(Order, row_major),
                "elements below a byte need a row-major A and a column-major B");

  using element_type = T;
  using storage_element_type = typename details::Element<T>::Stored;
  enum : int {
    num_storage_elements = details::layoutOf<Use, M, N, K, T>().fragmentSize(),
    num_elements = num_storage_elements * details::layoutOf<Use, M, N, K, T>().packing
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
  constexpr details::Layout kLayout = details::layoutOf<Use, M, N, K, T>();
  details::load(kLayout, __is_same(Order, row_major), matrix.x,
                static_cast<const typename details::Element<T>::Stored *>(from), stride);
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
  using Arithmetic = typename details::Element<T>::Arithmetic;
  typename Arithmetic::Sum sums[M * N / 32];
#pragma GCC unroll 8
  for (int i = 0; i < c.num_elements; ++i)
    sums[i] = details::toSum(c.x[i]);
  details::multiplyAdd<M, N, K, Arithmetic>(sums, a.x, b.x, saturates);
#pragma GCC unroll 8
  for (int i = 0; i < d.num_elements; ++i)
    details::fromSum(d.x[i], sums[i], saturates);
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
  d = c;
  if (operation == experimental::bmmaBitOpAND)
    details::multiplyAdd<8, 8, 128, details::BitArithmetic<true>>(d.x, a.x, b.x, false);
  else
    details::multiplyAdd<8, 8, 128, details::BitArithmetic<false>>(d.x, a.x, b.x, false);
}

} // namespace wmma
} // namespace nvcuda
#endif

#endif
