// Every lane takes a ticket lock, and uses the plain counter that it read there after a barrier.
// RUN: %check-case
#include "case.h"

__global__ void k(int *d) {
  __shared__ int next, serving, counter;
  if (threadIdx.x == 0)
    next = serving = counter = 0;
  __syncthreads();
  int ticket = atomicAdd(&next, 1);
  while (atomicAdd(&serving, 0) != ticket) {
  }
  __threadfence_block();
  int mine = counter++;
  __threadfence_block();
  atomicAdd(&serving, 1);
  __syncthreads();
  d[blockIdx.x * 96 + mine] += 1 + (mine == ticket);
}

int main() {
  Buffer<int> d(192);
  k<<<2, 96>>>(d.p);
  show("first", d.get());
}
