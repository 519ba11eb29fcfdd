// Without -pie the table lies at about 4 to 20 million, and the count is still no address in it.
// RUN: %cucc --via-source -Xcompiler -no-pie %s -o %t && CUCC_DEVICES=2 %t | FileCheck %s
// CHECK: count 10000000, offset 3
#include <cstdio>

__device__ char table[16 << 20];
__device__ long count = 10'000'000;
__device__ char *cursor = table + 3;

__global__ void show() { printf("count %ld, offset %ld\n", count, cursor - table); }

int main() {
  cudaSetDevice(1);
  show<<<1, 1>>>();
  cudaDeviceSynchronize();
}
