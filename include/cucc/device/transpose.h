#ifndef CUCC_DEVICE_TRANSPOSE_H
#define CUCC_DEVICE_TRANSPOSE_H

#include "warp.h"

namespace cucc {

/// Transposes 8 x 8 elements of 16 bits, of which lane 4r + q has columns 2q and 2q + 1 of row r.
CUCC_DEVICE uint32_t transposeInWarp(uint32_t pair) {
  uint32_t source = lane() % 4 * 8 + lane() / 8, shift = lane() / 4 % 2 * 16;
  uint32_t low = __cucc_shuffle(~0u, pair, source), high = __cucc_shuffle(~0u, pair, source + 4);
  return (low >> shift & 0xffff) | high >> shift << 16;
}

} // namespace cucc

#endif
