// Every thread of a three-dimensional grid of 1728 one-warp blocks waits for all the others.
// RUN: %check-case
#include "case.h"

__global__ void k(int *d) {
  const int block = (blockIdx.z * 12 + blockIdx.y) * 12 + blockIdx.x;
  volatile int local[8];
  for (int i = 0; i < 8; ++i)
    local[i] = block + i;
  if (threadIdx.x == 0)
    d[1 + block] = block * 2, __threadfence(), atomicAdd(d, 1);
  while (*(volatile int *)d < 1728)
    __nanosleep(200);
  __threadfence();
  if (threadIdx.x == 7)
    d[1729 + block] = d[1728 - block] + local[block % 8];
}
int main() {
  Buffer<int> d(3457);
  k<<<dim3(12, 12, 12), 32>>>(d.p);
  show("values", d.get());
}
