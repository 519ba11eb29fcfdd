// A test-and-test-and-set lock is a cycle of gotos, which threads enter at its test, its swap or its pause.
// RUN: %check-case
#include "case.h"

__global__ void k(int *d) {
  int mine;
  if (threadIdx.x % 3 == 0)
    goto swap;
  if (threadIdx.x % 3 == 1)
    goto pause;
test:
  if (*(volatile int *)d)
    goto pause;
  else
    goto swap;
pause:
  if (*(volatile int *)(d + 2) & 1)
    goto test;
swap:
  if (atomicExch(d, 1)) {
    if (threadIdx.x & 1)
      goto test;
    else
      goto pause;
  }
  __threadfence();
  mine = d[1]++;
  atomicAdd(d + 2, 1);
  __threadfence();
  atomicExch(d, 0);
  __syncthreads();
  d[3 + mine] += mine;
}

int main() {
  Buffer<int> d(67);
  k<<<1, 64>>>(d.p);
  show("first", d.get());
}
