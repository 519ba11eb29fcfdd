// The tensor-core instructions, and the parts of them, that are not primitives. The loads and
// stores that they share with mma.h are defined in cucc/device/matrix.h.

#include "codegen/library/Ptx.h"
#include "cucc/device/matrix.h"
#include "cucc/device/narrow_formats.h"

namespace cucc::ptx {

using namespace matrix;

// wmma.load and wmma.store, for each width of storage element.
#define WMMA_ACCESS(bits)                                                                          \
  PTX(void, wmma_load_##bits)(const Layout *layout, uint32_t isRowMajor, uint##bits##_t *fragment, \
                              const uint##bits##_t *matrix, uint32_t stride) {                     \
    load<Alignment::Word>(*layout, isRowMajor, fragment, matrix, stride);                          \
  }                                                                                                \
  PTX(void, wmma_store_##bits)(const Layout *layout, uint32_t isRowMajor,                          \
                               const uint##bits##_t *fragment, uint##bits##_t *matrix,             \
                               uint32_t stride) {                                                  \
    store<Alignment::Word>(*layout, isRowMajor, fragment, matrix, stride);                         \
  }
WMMA_ACCESS(8)
WMMA_ACCESS(16)
WMMA_ACCESS(32)
WMMA_ACCESS(64)

/// Transposes an 8 x 8 matrix of 16-bit elements. Lane 4r + q holds columns 2q and 2q + 1 of row r.
PTX(uint32_t, movmatrix)(uint32_t pair) {
  uint32_t source = lane() % 4 * 8 + lane() / 8, shift = lane() / 4 % 2 * 16;
  uint32_t low = __cucc_shuffle(~0u, pair, source), high = __cucc_shuffle(~0u, pair, source + 4);
  return (low >> shift & 0xffff) | high >> shift << 16;
}

// mma.sp stores two of every four elements of A, and metadata that gives their positions. So the
// `index`-th register of a sparse A expands to two chunks of a dense one, and these functions
// return the register for one `chunk`. Within each group of four lanes, `supplier` is the first
// lane that holds metadata. Chunks and lines are explained in cucc/device/matrix_layout.h.

PTX(uint32_t, expand_16)(uint32_t packed, uint32_t metadata, uint32_t supplier, uint32_t index,
                         uint32_t chunk) {
  uint32_t first = lane() & 28, owner = 2 * chunk + lane() % 4 / 2;
  uint64_t pair = __cucc_shuffle(~0u, packed, first | owner);
  uint32_t at = __cucc_shuffle(~0u, metadata, first | (supplier + index / 2)) >>
                (16 * (index % 2) + 4 * owner);
  return ((pair & 0xffff) << 16 * (at & 3) | pair >> 16 << 16 * (at >> 2 & 3)) >> lane() % 2 * 32;
}
PTX(uint32_t, expand_8)(uint32_t packed, uint32_t metadata, uint32_t supplier, uint32_t index,
                        uint32_t chunk) {
  uint32_t first = lane() & 28, word = 4 * chunk + lane() % 4;
  uint32_t pair = __cucc_shuffle(~0u, packed, first | word / 2) >> word % 2 * 16;
  uint32_t at = __cucc_shuffle(~0u, metadata, first | (supplier + index)) >> 4 * word;
  return (pair & 0xff) << 8 * (at & 3) | (pair >> 8 & 0xff) << 8 * (at >> 2 & 3);
}

// mma.m8n8k4 on halves computes four separate products. For product p, lanes 4p to 4p + 3 hold
// lines 0 to 3, and the lanes 16 above them hold lines 4 to 7.

CUCC_DEVICE uint32_t laneOfLine(uint32_t line) { return (lane() & 12) | line % 4 | line / 4 * 16; }

/// Transposes 4 x 4 halves within each group of four lanes. A lane passes one element from each of
/// four lines, and receives all four elements of one line.
CUCC_DEVICE uint64_t transposeQuad(uint64_t elements) {
  uint64_t line = 0;
#pragma unroll
  for (uint32_t k = 0; k < 4; ++k)
    line |= (shuffle(~0u, elements, (lane() & 28) | k) >> lane() % 4 * 16 & 0xffff) << 16 * k;
  return line;
}

/// Computes mma.m8n8k4 on halves. `sums` holds the addends on entry and the results on return. A
/// lane holds one whole row of a half accumulator, but parts of two rows of a float accumulator.
PTX(void, mma_quads)(float *sums, uint64_t a, uint64_t b, uint32_t aByRows, uint32_t bByColumns,
                     uint32_t halfAddends, uint32_t halfResults) {
  a = aByRows ? a : transposeQuad(a);
  b = bByColumns ? b : transposeQuad(b);
  float results[8];
#pragma unroll
  for (uint32_t i = 0; i < 8; ++i) {
    uint32_t rowHolder = halfResults ? lane() : (lane() & ~2u) | (i & 2);
    uint32_t column = halfResults ? i : (i & 5) | (lane() & 2);
    results[i] = sums[i];
    if (halfAddends != halfResults) {
      float left = shuffle(~0u, sums[i & 5], rowHolder),
            right = shuffle(~0u, sums[i | 2], rowHolder);
      results[i] = lane() & 2 ? right : left;
    }
    uint64_t fromA = shuffle(~0u, a, rowHolder), fromB = shuffle(~0u, b, laneOfLine(column));
#pragma unroll
    for (uint32_t k = 0; k < 4; ++k)
      results[i] = __builtin_fmaf(HalfFormat::decode(uint16_t(fromA >> 16 * k)),
                                  HalfFormat::decode(uint16_t(fromB >> 16 * k)), results[i]);
  }
  __builtin_memcpy(sums, results, sizeof results);
}

} // namespace cucc::ptx
