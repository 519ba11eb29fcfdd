// A shared total goes round four warps three times, by named barriers whose numbers are in registers.
// RUN: %check-case
#include "case.h"

__global__ void k(int *d) {
  __shared__ int total;
  const int warp = 3 - threadIdx.x / 32;
  if (threadIdx.x == 0)
    total = 1;
  __syncthreads();
  int sum = 0;
  for (int lap = 0; lap < 3; ++lap) {
    if (lap || warp)
      asm volatile("bar.sync %0, 64;" ::"r"(1 + warp) : "memory");
    int seen = total;
    __syncwarp();
    if (threadIdx.x % 32 == 0)
      total = seen * 2 + warp;
    __syncwarp();
    if (lap < 2 || warp < 3)
      asm volatile("bar.arrive %0, 64;" ::"r"(1 + (warp + 1) % 4) : "memory");
    sum += seen;
  }
  __syncthreads();
  d[threadIdx.x] = sum;
}

int main() {
  Buffer<int> d(128);
  k<<<1, 128>>>(d.p);
  show("first", d.get());
}
