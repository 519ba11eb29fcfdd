// A __device__ array of 1.25 GB, of which a few words are used.
// RUN: %cucc %s -o %t
// RUN: %t | diff - %S/large_device_array.expected
#include <cstdio>

__device__ int big[320 << 20];
__device__ int after;

__global__ void k(int *o) {
  int t = threadIdx.x;
  big[(320 << 20) - 1 - t] = t;
  o[t] = big[(320 << 20) - 1 - t] + after;
}

int main() {
  int *d, h[4] = {};
  cudaMalloc(&d, sizeof h);
  cudaMemset(d, 0, sizeof h);
  int zero = 0;
  cudaMemcpyToSymbol(after, &zero, 4);
  k<<<1, 4>>>(d);
  printf("launch %d\n", (int)cudaGetLastError());
  printf("copy %d\n", (int)cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost));
  printf("out %d %d %d %d\n", h[0], h[1], h[2], h[3]);
}
