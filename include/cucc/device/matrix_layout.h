// Describes which elements of a matrix each lane of a warp holds, for mma.h and for PTX's mma and
// wmma.
//
// PTX documents the layouts of mma. The layouts of WMMA are unspecified, but programs rely on them,
// so cucc matches sm_80. One scheme describes them all. A matrix consists of lines, which are the
// rows of A, the columns of B, or the rows of an accumulator. Eight lines make a group, and each
// line is cut into chunks of four runs of adjacent elements. Lane 4g + q holds the q-th run of
// every chunk, in the g-th line of every group:
//
//                  chunk 0               chunk 1
//   line 0:    0    1    2    3  |   0    1    2    3       (the lane that holds each run)
//   line 1:    4    5    6    7  |   4    5    6    7
//    ...
//   line 7:   28   29   30   31  |  28   29   30   31
//
// A run of A or B fills one register. A run of an accumulator has two elements.
#ifndef CUCC_DEVICE_MATRIX_LAYOUT_H
#define CUCC_DEVICE_MATRIX_LAYOUT_H

#include "../abi/matrices.h"
#include "base.h"

namespace cucc {
namespace matrix {

/// A has m x k elements, B has k x n, and an accumulator has m x n.
struct Shape {
  unsigned m, n, k;

  /// The shape m8n32 is held as the transpose of m32n8, with the roles of A and B swapped.
  CUCC_HOST_DEVICE constexpr bool isTransposed() const { return n > m; }
};

enum class Role { A, B, Accumulator };

/// The distribution of a matrix over a warp. Lengths count storage elements. A storage element is
/// one matrix element or, for elements narrower than a byte, a 32-bit word of them. All fields have
/// 32 bits, so that the PTX translator can pass a layout to the device library.
struct Layout {
  unsigned lines, lineLength, runLength;
  unsigned groupsPerTile; ///< A lane orders its runs by tile, then by chunk, then by group.
  unsigned linesAreRows;
  unsigned packing; ///< The number of elements in a storage element.
  unsigned padding; ///< The minimum fragment size, which is reached by repeating elements.

  CUCC_HOST_DEVICE constexpr unsigned groups() const { return lines / 8; }
  CUCC_HOST_DEVICE constexpr unsigned chunks() const { return lineLength / (4 * runLength); }
  /// The numbers of different runs, and of different storage elements, that each lane holds.
  CUCC_HOST_DEVICE constexpr unsigned runs() const { return groups() * chunks(); }
  CUCC_HOST_DEVICE constexpr unsigned elements() const { return lines * lineLength / 32; }
  /// The number of storage elements in a lane's fragment, with any repeats.
  CUCC_HOST_DEVICE constexpr unsigned fragmentSize() const { return greater(elements(), padding); }
  /// Returns the index of a run within its lane's fragment.
  CUCC_HOST_DEVICE constexpr unsigned runIndex(unsigned group, unsigned chunk) const {
    return (group / groupsPerTile * chunks() + chunk) * groupsPerTile + group % groupsPerTile;
  }
  /// These two are the inverse of runIndex.
  CUCC_HOST_DEVICE constexpr unsigned groupOf(unsigned run) const {
    return run / groupsPerTile / chunks() * groupsPerTile + run % groupsPerTile;
  }
  CUCC_HOST_DEVICE constexpr unsigned chunkOf(unsigned run) const {
    return run / groupsPerTile % chunks();
  }
};

/// Returns the layout of a matrix whose elements have `bits` bits. `isWmmaHalf` pads the fragments
/// of A and B to 16 elements, as WMMA does for type half whatever the shape.
CUCC_HOST_DEVICE constexpr Layout layoutOf(Role role, Shape shape, unsigned bits,
                                           bool isWmmaHalf = false) {
  if (role == Role::Accumulator) {
    const unsigned lines = greater(shape.m, shape.n);
    return {lines, lesser(shape.m, shape.n), 2, lines / 8, !shape.isTransposed(), 1, 0};
  }
  const bool isA = role == Role::A;
  const unsigned lines = isA ? shape.m : shape.n, packing = bits < 8 ? 32 / bits : 1;
  const unsigned runLength = bits == 8 || bits == 16 ? 32 / bits : 1;
  const unsigned groupsPerTile = isA != shape.isTransposed() && lines > 8 ? 2 : 1;
  return {lines, shape.k / packing, runLength, groupsPerTile, isA, packing, isWmmaHalf ? 16u : 0};
}

/// One of the products of 16 x 8 elements that a shape consists of. It says which words of the
/// fragments are the operands of the primitive. The *left* fragment is A and the *right* one is B,
/// unless the shape is transposed.
struct Tile {
  unsigned firstLeft, leftWords, firstRight, rightWords, firstSum, sumWords;
};

CUCC_HOST_DEVICE constexpr unsigned tilesOf(Shape shape) { return (shape.m * shape.n + 127) / 128; }

/// `bits` is the size of an element of A or B, and `sumBits` that of an element of the accumulator.
CUCC_HOST_DEVICE constexpr Tile tileOf(Shape shape, unsigned index, unsigned bits,
                                       unsigned sumBits) {
  const unsigned lines = greater(shape.m, shape.n), groups = lesser(lines / 8, 2u);
  const unsigned right = shape.k * bits / 128, left = groups * right, sums = groups * sumBits / 16;
  return {lines > 16 ? index * left : 0,
          left,
          lines > 16 ? 0 : index * right,
          right,
          index * sums,
          sums};
}

} // namespace matrix
} // namespace cucc

#endif
