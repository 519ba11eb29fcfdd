// cvt.rn.satfinite to f16x2, which sm_80 has, clamps to the largest finite value.
// RUN: %cucc %s -o %t && %t | diff - %S/ptx_cvt_satfinite.expected
#include <cstdio>

__global__ void k(int *o) {
  int t = threadIdx.x;
  asm("cvt.rn.satfinite.f16x2.f32 %0, %1, %1;" : "=r"(o[t]) : "f"(1e9f));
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
