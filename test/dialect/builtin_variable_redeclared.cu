// A header redeclares threadIdx and __syncthreads for the sake of an editor.
// RUN: %cucc %s -o %t
// RUN: %t | diff - %S/builtin_variable_redeclared.expected
#include <cstdio>

extern "C" {
extern const uint3 threadIdx;
extern __device__ void __syncthreads(void);
}

__global__ void k(int *o) {
  int t = threadIdx.x;
  __syncthreads();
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
