// Host code calls a __device__ consteval function.
// RUN: %cucc -std=c++20 %s -o %t
// RUN: %t | diff - %S/device_consteval_called_from_host.expected
#include <cstdio>

__device__ consteval int four() { return 4; }

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = t;
}

int main() {
  int *d, h[4] = {};
  cudaMalloc(&d, sizeof h);
  cudaMemset(d, 0, sizeof h);
  k<<<1, four()>>>(d);
  printf("launch %d\n", (int)cudaGetLastError());
  printf("copy %d\n", (int)cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost));
  printf("out %d %d %d %d\n", h[0], h[1], h[2], h[3]);
}
