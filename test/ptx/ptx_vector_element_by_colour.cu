// The elements of a .v4 register are named .r, .g, .b and .a.
// RUN: %cucc %s -o %t && %t | diff - %S/ptx_vector_element_by_colour.expected
#include <cstdio>

__device__ int4 data = {0, 1, 2, 3};

__global__ void k(int *o) {
  int t = threadIdx.x;
  asm("{ .reg .v4 .s32 v; ld.v4.s32 v, [%1]; add.s32 %0, v.g, v.a; }" : "=r"(o[t]) : "l"(&data));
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
