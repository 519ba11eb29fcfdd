// lop3 with a predicate result, and a table built from a constant expression.
// RUN: %cucc %s -o %t && %t | diff - %S/ptx_lop3_with_predicate.expected
#include <cstdio>

__global__ void k(int *o) {
  int t = threadIdx.x;
  asm("{ .reg .pred p, q; .reg .b32 a; setp.ne.s32 q, 0, 0; lop3.or.b32 a|p, %1, 1, 0, (0xf0 & "
      "0xcc) | 0xaa, q; @p add.s32 a, a, 10; mov.b32 %0, a; }"
      : "=r"(o[t])
      : "r"(t));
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
