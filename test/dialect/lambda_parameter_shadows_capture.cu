// A lambda in a kernel has a parameter named like its explicit capture.
// RUN: %cucc %s -o %t && %t | diff - %S/lambda_parameter_shadows_capture.expected
#include <cstdio>

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = [t](int t) { return t; }(1);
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
