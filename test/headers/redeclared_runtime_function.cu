// A file declares cudaDeviceSynchronize and cudaGetLastError itself, as headers that avoid the
// toolkit's do.
// RUN: %cucc %s -o %t && %t | diff - %S/redeclared_runtime_function.expected
#include <cstdio>

extern "C" cudaError_t cudaDeviceSynchronize(void);
extern "C" cudaError_t cudaGetLastError(void);
extern "C" cudaError_t cudaFree(void *);

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = t;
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
