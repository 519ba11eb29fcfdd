// Loops that the compiler takes for drawing tickets or probing still give way, to any block.
// RUN: %cucc %s -o %t && %on-each-engine %t | FileCheck %s
// RUN: env CUCC_SCHEDULE=shuffle %t | FileCheck %s
#include "managed.h"

// Each block goes on drawing until the next one opens its gate.
__global__ void chain(unsigned *gates, bool waits) {
  constexpr unsigned kOpen = 1u << 31;
  if (waits && blockIdx.x + 1 < gridDim.x)
    while (atomicAdd(&gates[blockIdx.x + 1], 1) < kOpen) {
    }
  __syncthreads();
  if (threadIdx.x == 0)
    atomicOr(&gates[blockIdx.x], kOpen);
}

__global__ void share_slots(int *slots, int *uses) {
  int slot = threadIdx.x % 3;
  while (atomicCAS(&slots[slot], 0, 1) != 0)
    slot = (slot + 1) % 3;
  __threadfence();
  ++uses[slot];
  __threadfence();
  atomicExch(&slots[slot], 0);
}

int main() {
  // Quick launches come first, so that blocks go out in batches.
  for (int launch = 0; launch < 4; ++launch)
    chain<<<200, 4>>>(zeroed<unsigned>(200), launch == 3);
  // CHECK: chain: cudaSuccess
  printf("chain: %s\n", finish());

  int *uses = zeroed<int>(3);
  share_slots<<<2, 64>>>(zeroed<int>(3), uses);
  const char *status = finish();
  // CHECK: slots: cudaSuccess, 128 uses
  printf("slots: %s, %d uses\n", status, uses[0] + uses[1] + uses[2]);
}
