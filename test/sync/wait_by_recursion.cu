// A wait is tail recursion between two functions, with no loop in the source.
// RUN: %check-case
// NATIVE-ONLY: it needs its tail call to become a loop.
#include "case.h"

__device__ int pong(volatile int *turn, int mine);
__device__ int ping(volatile int *turn, int mine) {
  return *turn == mine ? mine : pong(turn, mine);
}
__device__ int pong(volatile int *turn, int mine) {
  return *turn == mine ? mine : ping(turn, mine);
}
__global__ void k(int *d) {
  __shared__ int turn, value;
  if (threadIdx.x == 0)
    turn = 0, value = 1;
  __syncthreads();
  if (threadIdx.x % 32)
    return;
  int mine = ping(&turn, 3 - threadIdx.x / 32);
  __threadfence_block();
  d[mine] = value *= mine + 2;
  __threadfence_block();
  atomicAdd(&turn, 1);
}

int main() {
  Buffer<int> d(4);
  k<<<1, 128>>>(d.p);
  show("first", d.get());
}
