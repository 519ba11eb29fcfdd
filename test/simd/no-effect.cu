// Kernels of which nothing is left to run.
// RUN: %cucc %s -o %t && %on-each-engine %t | FileCheck %s
// CHECK: cudaSuccess
#include <cstdio>

__global__ void empty() {}
__global__ void onlyBarrier() { __syncthreads(); }
__global__ void onlyOtherShapes(int *out) {
  if (blockDim.x > 64)
    *out = 1;
}

int main() {
  empty<<<3, 64>>>();
  onlyBarrier<<<3, 64>>>();
  onlyOtherShapes<<<3, 64>>>(nullptr);
  puts(cudaGetErrorName(cudaDeviceSynchronize()));
}
