// With -O2, __OPTIMIZE__ is defined for device code as for host code.
// RUN: %check-case -O2
#include <cstdio>

__global__ void k(int *o) {
  int t = threadIdx.x;
#ifdef __OPTIMIZE__
  o[t] = 1;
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
