// An extern __constant__ and an extern __device__ variable have no definition, without -rdc.
// RUN: %cucc %s -o %t 2>&1 | FileCheck %s
// CHECK: warning: the extern variable 'base' is treated as this file's own
// RUN: %t | diff - %S/extern_device_variable_without_rdc.expected
#include <cstdio>

extern __constant__ int base;
extern __device__ int step;

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = base + step * t;
}

int main() {
  int *d, h[4] = {};
  cudaMalloc(&d, sizeof h);
  cudaMemset(d, 0, sizeof h);
  int five = 5, one = 1;
  cudaMemcpyToSymbol(base, &five, 4);
  cudaMemcpyToSymbol(step, &one, 4);
  k<<<1, 4>>>(d);
  printf("launch %d\n", (int)cudaGetLastError());
  printf("copy %d\n", (int)cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost));
  printf("out %d %d %d %d\n", h[0], h[1], h[2], h[3]);
}
