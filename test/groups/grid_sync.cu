// grid.sync() in a cooperative launch as large as the occupancy API allows; any size agrees.
// RUN: %check-case
#include "case.h"

#include <algorithm>
#include <cooperative_groups.h>

namespace cg = cooperative_groups;
constexpr int kCells = 5000, kThreads = 96;

__global__ void relax(int *a, int *b, int *errors, int steps) {
  __shared__ int mine[kThreads]; // Must survive while other blocks run.
  cg::grid_group grid = cg::this_grid();
  int rank = grid.thread_rank();
  mine[threadIdx.x] = rank;
  for (int step = 0; step < steps; ++step) {
    for (int i = rank; i < kCells; i += grid.size())
      b[i] = (a[i] * 3 + a[(i + 1234) % kCells] + a[kCells - 1 - i]) % 1009;
    grid.sync();
    int *swap = a;
    a = b, b = swap;
  }
  if (!grid.is_valid() || grid.num_blocks() != gridDim.x || mine[threadIdx.x ^ 1] != (rank ^ 1))
    atomicAdd(errors, 1);
}

int main() {
  int supported, processors, per_processor, steps = 6;
  check(cudaDeviceGetAttribute(&supported, cudaDevAttrCooperativeLaunch, 0));
  check(cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, 0));
  check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&per_processor, relax, kThreads, 0));
  printf("supported: %d\n", supported);
  int most = processors * per_processor;
  for (int blocks : {1, std::min(3, most), processors, most, most + 1}) {
    Buffer<int> a(noise(kCells, 1009)), b(kCells), errors(1);
    void *args[] = {&a.p, &b.p, &errors.p, &steps};
    cudaError_t status = cudaLaunchCooperativeKernel((void *)relax, blocks, kThreads, args);
    printf("%s\n", cudaGetErrorName(status));
    if (status != cudaSuccess)
      continue;
    show("  cells", a.get());
    show("  errors", errors.get());
  }
}
