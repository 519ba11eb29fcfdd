// A timed wait returns true if the phase ends within its time, and false if it never does.
// RUN: %cucc %s -o %t && %on-each-engine %t | FileCheck %s
// CHECK: in time 1, never 0
#include <cstdio>
#include <cuda_awbarrier.h>

using nvcuda::experimental::awbarrier;

__global__ void meet() {
  __shared__ awbarrier both, abandoned;
  if (threadIdx.x == 0) {
    init(&both, 2);
    init(&abandoned, 2);
  }
  __syncthreads();
  if (threadIdx.x == 32)
    both.arrive();
  if (threadIdx.x == 0) {
    const bool inTime = both.timed_wait(both.arrive(), ~0u);
    printf("in time %d, never %d\n", inTime, abandoned.timed_wait(abandoned.arrive(), 100000));
  }
}

int main() {
  meet<<<1, 64>>>();
  return cudaDeviceSynchronize();
}
