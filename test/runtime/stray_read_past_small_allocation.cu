// A read that strays a few megabytes past a small allocation does not fault on an H100 if another
// allocation happens to follow, as it does here. Two of CUTLASS's examples rely on that.
// RUN: %cucc %s -o %t && %on-each-engine %t | FileCheck %s
#include "case.h"

__global__ void stray(const volatile char *bias, int *out) { out[0] = bias[5 << 19] & 0; }

int main() {
  Buffer<char> large(45 << 20), bias(64), later(5 << 20);
  Buffer<int> out(1);
  stray<<<1, 1>>>(bias.p, out.p);
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  // CHECK: cudaSuccess
}
