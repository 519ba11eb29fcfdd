// One asm statement branches to a label in a later one, over a third.
// RUN: %cucc %s -o %t && %t | diff - %S/ptx_branch_to_label_in_later_statement.expected
#include <cstdio>

__global__ void k(int *o) {
  int t = threadIdx.x;
  int x = t;
  asm volatile("{ .reg .pred skip; setp.lt.s32 skip, %0, 2; @skip bra DONE;" ::"r"(t));
  asm volatile("add.s32 %0, %0, 10;" : "+r"(x));
  asm volatile("DONE: }");
  o[t] = x;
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
