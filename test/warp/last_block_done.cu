// Single-pass reduction: __threadfence and a ticket let the last block read the others' results.
// RUN: %check-core-case
#include "case.h"

__device__ unsigned tickets = 0;

__device__ int block_sum(int v) {
  __shared__ int of_warp[4];
  for (int step = 16; step > 0; step /= 2)
    v += __shfl_down_sync(0xffffffff, v, step);
  if (threadIdx.x % 32 == 0)
    of_warp[threadIdx.x / 32] = v;
  __syncthreads();
  v = of_warp[0] + of_warp[1] + of_warp[2] + of_warp[3];
  __syncthreads();
  return v;
}

// result: the sum, and how many blocks believed they were last.
__global__ void sum_all(const int *in, int n, volatile int *partial, int *result) {
  __shared__ bool is_last;
  int v = 0;
  for (int i = blockIdx.x * 128 + threadIdx.x; i < n; i += gridDim.x * 128)
    v += in[i];
  v = block_sum(v);
  if (threadIdx.x == 0) {
    partial[blockIdx.x] = v;
    __threadfence();
    is_last = atomicInc(&tickets, gridDim.x - 1) == gridDim.x - 1; // Wraps for the next launch.
  }
  __syncthreads();
  if (!is_last)
    return;
  v = 0;
  for (int i = threadIdx.x; i < gridDim.x; i += 128)
    v += partial[i];
  v = block_sum(v);
  if (threadIdx.x == 0)
    result[0] = v, atomicAdd(&result[1], 1);
}

int main() {
  Buffer<int> in(noise(50000, 1000));
  for (int blocks : {1, 2, 37, 300, 37}) {
    Buffer<int> partial(blocks), result(2);
    sum_all<<<blocks, 128>>>(in.p, 50000 - blocks, partial.p, result.p);
    printf("%d blocks, ", blocks);
    show("sum and last blocks", result.get());
  }
}
