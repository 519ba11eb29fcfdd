// NV_IF_TARGET is used after including only cuda_fp16.h, which brings it along.
// RUN: %cucc %s -o %t && %t | diff - %S/half_header_brings_nv_target.expected
#include <cstdio>
#include <cuda_fp16.h>

__global__ void k(int *o) {
  int t = threadIdx.x;
  NV_IF_ELSE_TARGET(NV_IS_DEVICE, (o[t] = t;), (o[t] = -1;))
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
