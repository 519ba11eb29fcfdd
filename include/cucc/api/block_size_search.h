// The search behind every function that suggests a block size.
#ifndef CUCC_API_BLOCK_SIZE_SEARCH_H
#define CUCC_API_BLOCK_SIZE_SEARCH_H

#include "qualifiers.h"

#ifdef __cplusplus
extern "C++" {
namespace cucc {

/// Finds the largest block size up to `sizeLimit` among those that keep most threads resident, and
/// the grid that then fills the device. `countBlocks(size, &blocks)` gives the blocks of that size
/// that one multiprocessor holds. If it returns an error, the search stops and stores nothing.
template <class Error, class CountBlocks>
__host__ __device__ Error searchBlockSizes(int *gridSize, int *blockSize, int sizeLimit,
                                           int warpSize, int multiprocessors,
                                           CountBlocks countBlocks) {
  int bestSize = 0, bestBlocks = 0;
  for (int size = sizeLimit; size > 0; size = (size - 1) / warpSize * warpSize) {
    int blocks = 0;
    if (Error error = countBlocks(size, &blocks))
      return error;
    if (blocks * size > bestBlocks * bestSize) {
      bestBlocks = blocks;
      bestSize = size;
    }
  }
  *gridSize = bestBlocks * multiprocessors;
  *blockSize = bestSize;
  return Error();
}

} // namespace cucc
}
#endif
#endif
