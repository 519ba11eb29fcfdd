// A probe loop that loses its compare-and-swap waits for the winner to publish the value.
// RUN: %check-case
#include "case.h"

__global__ void k(int *d) {
  __shared__ int keys[32], values[32], arrived;
  __shared__ volatile int ready[32];
  if (threadIdx.x < 32)
    keys[threadIdx.x] = ready[threadIdx.x] = 0;
  if (threadIdx.x == 0)
    arrived = 0;
  __syncthreads();
  const int key = 1 + threadIdx.x % 13;
  atomicAdd(&arrived, 1);
  for (int slot = key % 4;;) {
    int old = atomicCAS(keys + slot, 0, key);
    if (old == 0) {
      while (atomicMax(&arrived, 0) < blockDim.x) {
      }
      values[slot] = key * key, __threadfence_block(), ready[slot] = 1;
    } else if (old != key)
      ++slot;
    else if (ready[slot]) {
      __threadfence_block();
      d[threadIdx.x] = values[slot];
      return;
    }
  }
}

int main() {
  Buffer<int> d(96);
  k<<<1, 96>>>(d.p);
  show("first", d.get());
}
