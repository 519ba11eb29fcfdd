// A hand-written grid barrier over 32 blocks of 256 threads, which any sm_80 GPU holds at once.
// RUN: %check-core-case
#include "managed.h"

__global__ void meet(unsigned *arrived) {
  __syncthreads();
  if (threadIdx.x == 0) {
    atomicAdd(arrived, 1);
    while (*(volatile unsigned *)arrived < gridDim.x) {
    }
  }
  __syncthreads();
}

int main() {
  unsigned *arrived = zeroed<unsigned>(1);
  meet<<<32, 256>>>(arrived);
  const char *status = finish();
  printf("%s, %u arrived\n", status, *arrived);
}
