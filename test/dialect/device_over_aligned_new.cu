// new of an over-aligned class in device code.
// RUN: %cucc %s -o %t
// RUN: %t | diff - %S/device_over_aligned_new.expected
#include <cstdio>

struct alignas(128) Line {
  int v;
};

__global__ void k(int *o) {
  int t = threadIdx.x;
  Line *p = new Line;
  o[t] = (size_t)p % 128;
  delete p;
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
