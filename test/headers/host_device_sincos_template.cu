// A __host__ __device__ template calls sincos for float, and both sides run it.
// RUN: %cucc %s -o %t && %t | diff - %S/host_device_sincos_template.expected
#include <cstdio>

template <class T> __host__ __device__ T cosine(T x) {
  T s, c;
  sincos(x, &s, &c);
  return c;
}

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = cosine(0.f * t);
}

int main() {
  int *d, h[4] = {};
  cudaMalloc(&d, sizeof h);
  cudaMemset(d, 0, sizeof h);
  k<<<(int)cosine(0.f), 4>>>(d);
  printf("launch %d\n", (int)cudaGetLastError());
  printf("copy %d\n", (int)cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost));
  printf("out %d %d %d %d\n", h[0], h[1], h[2], h[3]);
}
