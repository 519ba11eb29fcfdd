// Row sums with CUB's block reduction.
#include "row_sums.h"

#ifdef __CUDACC__
#include <cub/block/block_reduce.cuh>

__global__ void sumRows(const float *matrix, float *sums) {
  using Reduce = cub::BlockReduce<float, kThreads>;
  __shared__ Reduce::TempStorage storage;
  float sum = Reduce(storage).Sum(sumOfOwnColumns(matrix));
  if (threadIdx.x == 0)
    sums[blockIdx.x] = sum;
}
#endif

void bench::workload(Run &run) { measureRowSums(run); }
