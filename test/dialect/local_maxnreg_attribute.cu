// __local_maxnreg__ on a device function.
// RUN: %cucc %s -o %t
// RUN: %t | diff - %S/local_maxnreg_attribute.expected
#include <cstdio>

__device__ __noinline__ __local_maxnreg__(64) int next(int x) { return x + 1; }

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = next(t);
}

int main() {
  int *d, h[4] = {};
  cudaMalloc(&d, sizeof h);
  cudaMemset(d, 0, sizeof h);
  k<<<1, 4>>>(d);
  printf("launch %d\n", (int)cudaGetLastError());
  printf("copy %d\n", (int)cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost));
  printf("out %d %d %d %d\n", h[0], h[1], h[2], h[3]);
}
