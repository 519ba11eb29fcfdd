// The parts of the tensor-core instructions that move elements between lanes.

#include "codegen/library/Ptx.h"
#include "cucc/device/memory.h"
#include "cucc/device/narrow_formats.h"
#include "cucc/device/transpose.h"

namespace cucc::ptx {

// 8 x 8 matrices of 16-bit elements. Lane 4r + q holds columns 2q and 2q + 1 of row r.

/// Each lane gives the shared address of one row, eight lanes to a matrix.
CUCC_DEVICE void *rowOf(uint32_t address, uint32_t matrix, uint32_t row) {
  return __cvta_shared_to_generic(__cucc_shuffle(~0u, address, 8 * matrix + row));
}
PTX(uint32_t, ldmatrix)(uint32_t address, uint32_t matrix) {
  return static_cast<uint32_t *>(rowOf(address, matrix, lane() / 4))[lane() % 4];
}
PTX(uint32_t, movmatrix)(uint32_t pair) { return transposeInWarp(pair); }
PTX(uint32_t, ldmatrix_trans)(uint32_t address, uint32_t matrix) {
  return __cucc_ptx_movmatrix(__cucc_ptx_ldmatrix(address, matrix));
}

// A register of a dense A, from the `index`-th of a sparse one. That stands for two chunks, of
// which `chunk` is wanted. The metadata starts at lane `supplier` of each four, and gives the
// positions of each pair of elements among four.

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

// m8n8k4 on halves. Lanes 4p to 4p + 3 hold lines 0 to 3 of product p, and those 16 above the rest.

CUCC_DEVICE uint32_t laneOfLine(uint32_t line) { return (lane() & 12) | line % 4 | line / 4 * 16; }

/// Gives each lane the four elements of one line, in place of one element of four lines.
CUCC_DEVICE uint64_t transposeQuad(uint64_t elements) {
  uint64_t line = 0;
#pragma unroll
  for (uint32_t k = 0; k < 4; ++k)
    line |= (shuffle(~0u, elements, (lane() & 28) | k) >> lane() % 4 * 16 & 0xffff) << 16 * k;
  return line;
}

/// `sums` holds the addends, and then the results. As halves, they are one whole row.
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
