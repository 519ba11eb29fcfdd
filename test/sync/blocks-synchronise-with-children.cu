// A kernel's cudaDeviceSynchronize waits for its block's children, whatever other blocks do.
// RUN: %cucc -rdc=true -DCUDA_FORCE_CDP1_IF_SUPPORTED %s -o %t
// RUN: CUCC_THREADS=2 %on-each-engine %t | FileCheck %s
#include "managed.h"

__device__ void spend(long long ticks) {
  for (const long long start = clock64(); clock64() - start < ticks;) {
  }
}

__global__ void child(int *result) {
  spend(3'000'000);
  *result = 1;
}

__global__ void parent(int *results, int *seen) {
  child<<<1, 1>>>(results + blockIdx.x);
  spend(1'000'000);
  cudaDeviceSynchronize();
  atomicAdd(seen, results[blockIdx.x]);
}

int main() {
  int *seen = zeroed<int>(1);
  parent<<<32, 1>>>(zeroed<int>(32), seen);
  const char *status = finish();
  // CHECK: cudaSuccess 32
  printf("%s %d\n", status, *seen);
}
