// Each thread keeps more sums across barriers than the CPU has registers.
// RUN: %cucc %s -o %t
// RUN: %on-each-engine %t | FileCheck %s --match-full-lines
// CHECK: 0 wrong
#include "case.h"

constexpr int kOrder = 128, kTile = 8, kDepth = 24, kThreads = 256;

__global__ void multiply(const int *factors, int *product, int depth, int step) {
  __shared__ int slab[kTile][kOrder];
  const int row = threadIdx.x / 16 * kTile, column = threadIdx.x % 16 * kTile;
  int sums[kTile][kTile] = {};
  for (int first = 0; first < depth; first += step) {
    for (int i = threadIdx.x; i < step * kOrder; i += kThreads)
      slab[i / kOrder][i % kOrder] = factors[first * kOrder + i];
    __syncthreads();
#pragma unroll 1
    for (int k = 0; k < step; ++k)
#pragma unroll
      for (int i = 0; i < kTile * kTile; ++i)
        sums[i / kTile][i % kTile] += slab[k][row + i / kTile] * slab[k][column + i % kTile];
    __syncthreads();
  }
#pragma unroll
  for (int i = 0; i < kTile * kTile; ++i)
    product[(row + i / kTile) * kOrder + column + i % kTile] = sums[i / kTile][i % kTile];
}

int main() {
  int *factors = nullptr, *product = nullptr, wrong = 0;
  check(cudaMallocManaged(&factors, kDepth * kOrder * sizeof(int)));
  check(cudaMallocManaged(&product, kOrder * kOrder * sizeof(int)));
  for (int i = 0; i < kDepth * kOrder; ++i)
    factors[i] = i * 37 % 101;
  multiply<<<1, kThreads>>>(factors, product, kDepth, kTile);
  check(cudaDeviceSynchronize());
  for (int i = 0; i < kOrder * kOrder; ++i) {
    int sum = 0;
    for (int k = 0; k < kDepth; ++k)
      sum += factors[k * kOrder + i / kOrder] * factors[k * kOrder + i % kOrder];
    wrong += sum != product[i];
  }
  printf("%d wrong\n", wrong);
}
