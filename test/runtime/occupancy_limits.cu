// The occupancy of a kernel ignores its launch bounds, and a limit on dynamic shared memory that is
// below the default.
// RUN: %check-case
#include <cstdio>

__global__ void __launch_bounds__(96) bounded(int *data) {
  __shared__ int cells[1000];
  cells[threadIdx.x] = data[0];
  __syncthreads();
  data[1] = cells[data[0]];
}

void show(int threads, size_t bytes) {
  int blocks = -1;
  const cudaError_t error =
      cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, bounded, threads, bytes);
  printf("%d threads, %zu bytes: error %d, fits %d\n", threads, bytes, error, blocks > 0);
}

int main() {
  show(97, 0);
  show(1024, 0);
  show(1025, 0);
  for (int limit : {100, 60000}) {
    cudaFuncSetAttribute(bounded, cudaFuncAttributeMaxDynamicSharedMemorySize, limit);
    for (size_t bytes : {101, 45152, 45153, 60000, 60001})
      show(32, bytes);
  }
}
