// A value loaded under a condition is the one from before the store that follows it.
// RUN: %cucc %s -o %t
// RUN: %on-each-engine %t | FileCheck %s
#include <cstdio>

__managed__ int cells[64], olds[64], targets[64];

__global__ void exchange(int *cell, const int *target, int *old) {
  int value = -1;
  if (target[threadIdx.x] % 3 == 0) {
    value = cell[threadIdx.x];
    cell[target[threadIdx.x]] = 100;
  }
  old[threadIdx.x] = value;
}

int main() {
  for (int i = 0; i < 64; ++i)
    cells[i] = targets[i] = i;
  exchange<<<1, 64>>>(cells, targets, olds);
  cudaDeviceSynchronize();
  // CHECK: -1 3 63 100
  printf("%d %d %d %d\n", olds[1], olds[3], olds[63], cells[3]);
}
