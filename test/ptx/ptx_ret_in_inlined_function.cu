// ret in inline PTX inside a kernel ends the thread.
// RUN: %cucc %s -o %t && %t | diff - %S/ptx_ret_in_inlined_function.expected
#include <cstdio>

__global__ void k(int *o) {
  int t = threadIdx.x;
  if (t % 2)
    asm volatile("ret;");
  o[t] = 1;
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
