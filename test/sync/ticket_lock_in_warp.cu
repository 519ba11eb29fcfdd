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
  std::vector<int> first;
  for (int round = 0; round < 2; ++round) {
    check(cudaMemset(d.p, 0, d.n * sizeof(int)));
    k<<<2, 96>>>(d.p);
    if (round == 0)
      show("first", first = d.get());
    else if (d.get() != first)
      return show("a later launch differs", d.get()), 1;
  }
}
