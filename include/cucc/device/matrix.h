// The warp matrix operations: loading, storing and multiplying matrices that are spread over a
// warp's lanes as matrix_layout.h describes. mma.h and the PTX translator both use these
// definitions, which need only shuffles with fixed patterns and ordinary arithmetic.
//
// Shapes and layouts are function arguments rather than template arguments, so that the device
// library needs only one copy of each function. Callers pass constants, and after inlining every
// loop here unrolls completely.
#ifndef CUCC_DEVICE_MATRIX_H
#define CUCC_DEVICE_MATRIX_H

#include "matrix_layout.h"
#include "narrow_formats.h"
#include "simd_in_word.h"
#include "warp.h"

/// Forces inlining even in a plain C++ compiler, which would otherwise find these functions too
/// large.
#define CUCC_SPECIALISED __attribute__((always_inline)) CUCC_DEVICE

namespace cucc {
namespace matrix {

/// Transposes an 8 x 8 matrix of 16-bit elements. Lane 4r + q holds columns 2q and 2q + 1 of row r.
CUCC_DEVICE uint32_t transposeInWarp(uint32_t pair) {
  uint32_t source = lane() % 4 * 8 + lane() / 8, shift = lane() / 4 % 2 * 16;
  uint32_t low = __cucc_shuffle(~0u, pair, source), high = __cucc_shuffle(~0u, pair, source + 4);
  return (low >> shift & 0xffff) | high >> shift << 16;
}

/// Calls `copy(index, offset, length)` for each piece of this lane's fragment. A piece is
/// contiguous in memory and fits a register. It starts at `index` in the fragment and at `offset`
/// in the matrix.
template <class T, class Copy>
CUCC_SPECIALISED void forEachPiece(Layout layout, bool isRowMajor, unsigned stride, Copy copy) {
  const bool alongLines = isRowMajor == layout.linesAreRows;
  const unsigned length = alongLines && sizeof(T) < 4 ? layout.runLength : 1;
  // Offsets are signed, so that the SIMD engine need not test whether they wrap around.
  const int pitch = int(stride / layout.packing);
  // Other lanes may have just written the matrix, and may overwrite it next.
  __syncwarp();
#pragma GCC unroll 16
  for (unsigned i = 0; i < layout.elements(); i += length) {
    unsigned run = i / layout.runLength, inRun = i % layout.runLength;
    unsigned group = run / layout.chunks(), chunk = run % layout.chunks();
    int line = int(lane() / 4 + 8 * group);
    int position = int(lane() % 4 * layout.runLength + (4 * chunk * layout.runLength + inRun));
    copy(layout.runIndex(group, chunk) * layout.runLength + inRun,
         alongLines ? line * pitch + position : position * pitch + line, length);
  }
  __syncwarp();
}

/// The alignment that the address of a piece must have. PTX's wmma moves whole registers, so it
/// faults, as on a GPU, unless each piece is word-aligned. mma.h requires only the alignment of an
/// element.
enum class Alignment { Element, Word };

/// Copies a single element, or a word that holds `length` elements.
template <Alignment kAlignment, class T>
CUCC_DEVICE void copyPiece(T *to, const T *from, unsigned length) {
  if (length == 1)
    *to = *from;
  else if (kAlignment == Alignment::Word)
    *(AliasingWord *)to = *(const AliasingWord *)from;
  else
    __builtin_memcpy((void *)to, from, 4);
}

/// Loads a matrix of 16-bit elements whose lines are strided in memory, such as a column-major A. A
/// CPU cannot gather anything smaller than a word, so each lane loads pairs that are adjacent in
/// memory, and the warp transposes them.
template <class T>
CUCC_SPECIALISED void loadTransposed(Layout layout, T *fragment, const T *matrix, unsigned stride) {
  __syncwarp();
#pragma GCC unroll 8
  for (unsigned run = 0; run < layout.runs(); ++run) {
    unsigned group = run / layout.chunks(), chunk = run % layout.chunks();
    int offset = int(8 * chunk + lane() / 4) * int(stride) + int(8 * group + lane() % 4 * 2);
    uint32_t pair;
    __builtin_memcpy(&pair, matrix + offset, 4);
    pair = transposeInWarp(pair);
    __builtin_memcpy(fragment + 2 * layout.runIndex(group, chunk), &pair, 4);
  }
}

/// Loads this lane's fragment. `stride` is the distance between the rows or columns of `matrix`, in
/// elements.
template <Alignment kAlignment = Alignment::Element, class T>
CUCC_SPECIALISED void load(Layout layout, bool isRowMajor, T *fragment, const T *matrix,
                           unsigned stride) {
  if (sizeof(T) == 2 && isRowMajor != layout.linesAreRows)
    loadTransposed(layout, fragment, matrix, stride);
  else
    forEachPiece<T>(layout, isRowMajor, stride, [=](unsigned index, int offset, unsigned length) {
      copyPiece<kAlignment>(fragment + index, matrix + offset, length);
    });
#pragma GCC unroll 16
  for (unsigned i = layout.elements(); i < layout.fragmentSize(); ++i)
    fragment[i] = fragment[i % layout.elements()];
}

template <Alignment kAlignment = Alignment::Element, class T>
CUCC_SPECIALISED void store(Layout layout, bool isRowMajor, const T *fragment, T *matrix,
                            unsigned stride) {
  forEachPiece<T>(layout, isRowMajor, stride, [=](unsigned index, int offset, unsigned length) {
    copyPiece<kAlignment>(matrix + offset, fragment + index, length);
  });
}

// Each Arithmetic class below says how to multiply one kind of element. A `Register` of A or B
// holds elements of `kBits` bits, and `factor` splits it into `kFactors` factors. Each factor is
// shuffled to the lanes that need it, and `multiplyAdd` adds the product of two factors to a `Sum`.

/// Multiplies in float. An element is converted before it is shuffled, so that only the lane that
/// holds it does the conversion. The zeros of a sparse A take no part in the product, so
/// multiplying them by an infinity or a NaN in B must not give a NaN.
template <class Format, bool kIsSparse = false> struct FloatArithmetic {
  using Register = uint32_t;
  using Sum = float;
  static constexpr unsigned kBits = 8 * sizeof(Format::encode(0)), kFactors = 32 / kBits;
  CUCC_DEVICE static float factor(uint32_t word, unsigned i) {
    return Format::decode(word >> kBits * i);
  }
  CUCC_DEVICE static float multiplyAdd(float a, float b, float sum) {
    return __builtin_fmaf(a, kIsSparse && a == 0 ? a : b, sum);
  }
};

/// The base of the Arithmetic classes whose factor is a whole register.
template <class RegisterType, class SumType, unsigned kElementBits> struct WholeRegisters {
  using Register = RegisterType;
  using Sum = SumType;
  static constexpr unsigned kBits = kElementBits, kFactors = 1;
  CUCC_DEVICE static Register factor(Register whole, unsigned) { return whole; }
};

struct DoubleArithmetic : WholeRegisters<double, double, 64> {
  CUCC_DEVICE static double multiplyAdd(double a, double b, double sum) {
    return __builtin_fma(a, b, sum);
  }
};

/// Multiplies packed integers. `A` and `B` are `Parts` of the same width.
template <class A, class B = A> struct IntegerArithmetic : WholeRegisters<uint32_t, int, A::kBits> {
  CUCC_DEVICE static int multiplyAdd(uint32_t a, uint32_t b, int sum) {
    return int(dotProduct<A, B>(a, b, sum));
  }
};

/// Counts the bits that are set in the AND or in the XOR of the factors.
template <bool kIsAnd> struct BitArithmetic : WholeRegisters<uint32_t, int, 1> {
  CUCC_DEVICE static int multiplyAdd(uint32_t a, uint32_t b, int sum) {
    return int(unsigned(sum) + __builtin_popcount(kIsAnd ? a & b : a ^ b));
  }
};

/// Adds the product of the fragments `a` and `b` to `sums`, in the order of increasing k.
template <class Arithmetic>
CUCC_SPECIALISED void addProduct(Shape shape, typename Arithmetic::Sum *sums, const void *a,
                                 const void *b) {
  // The left operand is the one whose lines correspond to the accumulator's lines: A, or B if the
  // shape is transposed.
  const bool isTransposed = shape.isTransposed();
  const Layout ofLeft = layoutOf(isTransposed ? Role::B : Role::A, shape, Arithmetic::kBits);
  const Layout ofRight = layoutOf(isTransposed ? Role::A : Role::B, shape, Arithmetic::kBits);
  const Layout ofSums = layoutOf(Role::Accumulator, shape, 32);
  // Local copies stay in registers across the shuffles, so each element is converted only once.
  typename Arithmetic::Register left[8], right[8];
  __builtin_memcpy(left, isTransposed ? b : a, ofLeft.runs() * sizeof *left);
  __builtin_memcpy(right, isTransposed ? a : b, ofRight.runs() * sizeof *right);
#pragma GCC unroll 32
  for (unsigned step = 0; step < ofLeft.chunks() * 4 * Arithmetic::kFactors; ++step) {
    unsigned index = step % Arithmetic::kFactors, run = step / Arithmetic::kFactors;
    unsigned chunk = run / 4, quarter = run % 4;
    // This lane's sums need two lines of each group of the right operand.
    decltype(Arithmetic::factor(0, 0)) fromRight[4];
#pragma GCC unroll 4
    for (unsigned i = 0; i < 2 * ofRight.groups(); ++i)
      fromRight[i] = shuffle(~0u, Arithmetic::factor(right[ofRight.runIndex(i / 2, chunk)], index),
                             lane() % 4 * 8 | i % 2 * 4 | quarter);
#pragma GCC unroll 4
    for (unsigned group = 0; group < ofLeft.groups(); ++group) {
      auto fromLeft = shuffle(~0u, Arithmetic::factor(left[ofLeft.runIndex(group, chunk)], index),
                              (lane() & 28) | quarter);
#pragma GCC unroll 4
      for (unsigned i = 0; i < 2 * ofRight.groups(); ++i) {
        auto &sum = sums[2 * ofSums.runIndex(group, i / 2) + i % 2];
        sum = isTransposed ? Arithmetic::multiplyAdd(fromRight[i], fromLeft, sum)
                           : Arithmetic::multiplyAdd(fromLeft, fromRight[i], sum);
      }
    }
  }
}

CUCC_DEVICE int addSaturated(int a, int b) { return saturate<int>(int64_t(a) + b); }
template <class Float> CUCC_DEVICE Float addSaturated(Float a, Float b) {
  constexpr Float kLargest = sizeof(Float) == 4 ? __FLT_MAX__ : __DBL_MAX__;
  Float sum = a + b;
  return sum == sum ? clamp(sum, -kLargest, kLargest) : 0;
}

/// Computes sums = a * b + sums. With `saturates`, the results are limited to the finite range of
/// their type.
template <class Arithmetic>
CUCC_SPECIALISED void multiplyAdd(Shape shape, typename Arithmetic::Sum *sums, const void *a,
                                  const void *b, bool saturates) {
  // Only the final addition saturates. So when saturating, the product is accumulated from zero and
  // added to `sums` at the end.
  const unsigned count = layoutOf(Role::Accumulator, shape, 32).elements();
  typename Arithmetic::Sum totals[8];
#pragma GCC unroll 8
  for (unsigned i = 0; i < count; ++i)
    totals[i] = saturates ? 0 : sums[i];
  addProduct<Arithmetic>(shape, totals, a, b);
#pragma GCC unroll 8
  for (unsigned i = 0; i < count; ++i)
    sums[i] = saturates ? addSaturated(totals[i], sums[i]) : totals[i];
}

} // namespace matrix
} // namespace cucc

#undef CUCC_SPECIALISED

#endif
