// Loads and stores WMMA's matrices, which are spread over a warp's lanes as matrix_layout.h
// describes. mma.h and the PTX translator both use these definitions.
//
// Shapes and layouts are function arguments rather than template arguments, so that the device
// library needs only one copy of each function. Callers pass constants, and after inlining every
// loop here unrolls completely.
#ifndef CUCC_DEVICE_MATRIX_H
#define CUCC_DEVICE_MATRIX_H

#include "matrix_layout.h"
#include "warp.h"

#ifdef CUCC_PTX_PRIMITIVES_H
#include "ptx_matrices.h"
#endif

/// Forces inlining even in a plain C++ compiler, which would otherwise find these functions too
/// large.
#define CUCC_SPECIALISED __attribute__((always_inline)) CUCC_DEVICE

namespace cucc {
namespace matrix {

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

/// Loads a fragment whose runs are words. A chunk of eight lines is then one of the matrices that
/// the primitive loads, or its transpose.
template <uint32_t kOperation, class T>
CUCC_SPECIALISED void loadRuns(Layout layout, T *fragment, const T *matrix, unsigned stride) {
#pragma GCC unroll 2
  for (unsigned first = 0; first < layout.runs(); first += kResults) {
    const unsigned run = (first + lane() / 8) % layout.runs();
    const unsigned line = 8 * layout.groupOf(run);
    const unsigned position = 4 * layout.runLength * layout.chunkOf(run);
    const unsigned row = (kOperation & kTransposes ? position : line) + lane() % 8;
    const uint64_t address = uint64_t(matrix + size_t(row) * (stride / layout.packing) +
                                      (kOperation & kTransposes ? line : position));
    const Results words = __cucc_load_matrices(~0u, kOperation | kLoads | kResults,
                                               uint32_t(address), uint32_t(address >> 32));
#pragma GCC unroll 4
    for (unsigned i = 0; i < lesser<unsigned>(layout.runs(), kResults); ++i) {
      const uint32_t word = words[i];
      __builtin_memcpy((void *)(fragment + (first + i) * layout.runLength), &word, 4);
    }
  }
}

/// Loads this lane's fragment. `stride` is the distance between the rows or columns of `matrix`, in
/// elements.
template <Alignment kAlignment = Alignment::Element, class T>
CUCC_SPECIALISED void load(Layout layout, bool isRowMajor, T *fragment, const T *matrix,
                           unsigned stride) {
  constexpr uint32_t kChecks = kAlignment == Alignment::Word ? uint32_t(kWordAligned) : 0;
  if (isRowMajor == layout.linesAreRows && sizeof(T) * layout.runLength == 4)
    loadRuns<kChecks>(layout, fragment, matrix, stride);
  else if (sizeof(T) == 2)
    loadRuns<kTransposes>(layout, fragment, matrix, stride);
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

} // namespace matrix
} // namespace cucc

#undef CUCC_SPECIALISED

#endif
