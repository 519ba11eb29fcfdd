// crt/host_defines.h and crt/device_functions.h are included by name.
// RUN: %cucc %s -o %t && %t | diff - %S/include_crt_headers.expected
#include <crt/device_functions.h>
#include <crt/host_defines.h>
#include <cstdio>

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = t;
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
