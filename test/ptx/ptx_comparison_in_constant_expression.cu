// A PTX constant expression holds a comparison and a conditional, fed by an "n" operand.
// RUN: %cucc %s -o %t && %t | diff - %S/ptx_comparison_in_constant_expression.expected
#include <cstdio>

__global__ void k(int *o) {
  int t = threadIdx.x;
  asm("add.s32 %0, %1, (%2 > 2 ? 8 : 0);" : "=r"(o[t]) : "r"(t), "n"(3));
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
