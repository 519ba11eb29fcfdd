// Each warp waits on an mbarrier in PTX, reads a shared total, replaces it and signals the warp before it.
// RUN: %check-case
#include "case.h"

__global__ void k(int *d) {
  __shared__ unsigned long long gate[4];
  __shared__ int total;
  const int warp = threadIdx.x / 32;
  unsigned base = __cvta_generic_to_shared(gate), ready = 0;
  if (threadIdx.x < 4)
    asm volatile("mbarrier.init.shared.b64 [%0], 32;" ::"r"(base + 8 * threadIdx.x) : "memory");
  if (threadIdx.x == 0)
    total = 5;
  __syncthreads();
  while (warp < 3 && !ready)
    asm volatile(
        "{ .reg .pred p; mbarrier.test_wait.parity.shared.b64 p, [%1], 0; selp.u32 %0, 1, 0, p; }"
        : "=r"(ready)
        : "r"(base + 8 * warp)
        : "memory");
  int mine = total;
  __syncwarp();
  if (threadIdx.x % 32 == 0)
    total = mine * 3 + warp;
  if (warp)
    asm volatile("{ .reg .b64 s; mbarrier.arrive.shared.b64 s, [%0]; }" ::"r"(base + 8 * warp - 8)
                 : "memory");
  __syncthreads();
  d[threadIdx.x] = mine;
}

int main() {
  Buffer<int> d(128);
  k<<<1, 128>>>(d.p);
  show("first", d.get());
}
