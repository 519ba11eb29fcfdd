// %tid is moved as a whole vector.
// RUN: %cucc %s -o %t && %t | diff - %S/ptx_special_register_as_vector.expected
#include <cstdio>

__global__ void k(int *o) {
  int t = threadIdx.x;
  asm("{ .reg .u32 y, z, w; mov.v4.u32 {%0, y, z, w}, %%tid; }" : "=r"(o[t]));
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
