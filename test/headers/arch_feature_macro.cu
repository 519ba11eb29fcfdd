// __CUDA_ARCH_HAS_FEATURE__ and __CUDA_HAS_ARCH_SPECIFIC guard newer code.
// RUN: %cucc %s -o %t && %t | diff - %S/arch_feature_macro.expected
#include <cstdio>

__global__ void k(int *o) {
  int t = threadIdx.x;
#if defined(__CUDA_ARCH__) && __CUDA_ARCH_HAS_FEATURE__(SM90_ALL)
  o[t] = -1;
#else
  o[t] = t;
#endif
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
