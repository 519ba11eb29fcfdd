// For sm_70 and later, where the toolkit drops them, a program defines __shfl_down
// itself.
// RUN: %check-case
#include <cstdio>

#if __CUDA_ARCH__ >= 700
__device__ inline int __shfl_down(int v, unsigned delta, int width = 32) {
  return __shfl_down_sync(15, v, delta, width);
}
#endif

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = __shfl_down(t, 1, 4) + 15;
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
