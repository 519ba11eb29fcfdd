// A PTX array is addressed as name[index].
// RUN: %cucc %s -o %t && %t | diff - %S/ptx_array_element_syntax.expected
#include <cstdio>

__global__ void k(int *o) {
  int t = threadIdx.x;
  asm volatile("{ .local .b32 l[2]; st.local.b32 l[1], 5; ld.local.b32 %0, l[1]; }" : "=r"(o[t]));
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
