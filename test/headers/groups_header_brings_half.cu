// half is used after including only cooperative_groups.h, which brings cuda_fp16.h along.
// RUN: %cucc %s -o %t && %t | diff - %S/groups_header_brings_half.expected
#include <cooperative_groups.h>
#include <cstdio>

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = half(t);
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
