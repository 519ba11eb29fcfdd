// Suggested block sizes. They stand apart because they need cuda_runtime.h, whose overloads would
// make the targets of other rows ambiguous.
#include "runtime-cpu/api/driver/Forward.h"

#include "cuda_runtime.h"

using namespace cucc::runtime;

static cudaError_t suggestSizeWithFlags(int *gridSize, int *blockSize, const void *function,
                                        CUoccupancyB2DSize sharedBytesFor, size_t sharedBytes,
                                        int sizeLimit, unsigned flags) {
  return cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(
      gridSize, blockSize, function,
      [&](int size) { return sharedBytesFor ? sharedBytesFor(size) : sharedBytes; }, sizeLimit,
      flags);
}

static cudaError_t suggestSize(int *gridSize, int *blockSize, const void *function,
                               CUoccupancyB2DSize sharedBytesFor, size_t sharedBytes,
                               int sizeLimit) {
  return suggestSizeWithFlags(gridSize, blockSize, function, sharedBytesFor, sharedBytes, sizeLimit,
                              0);
}

CUCC_DRIVER(cuOccupancyMaxPotentialBlockSize, 6050, suggestSize)
CUCC_DRIVER(cuOccupancyMaxPotentialBlockSizeWithFlags, 7000, suggestSizeWithFlags)
