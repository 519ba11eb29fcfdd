// A __device__ template has a specialisation marked __host__, which both sides call.
// RUN: %cucc %s -o %t
// RUN: %t | diff - %S/specialization_changes_space.expected
#include <cstdio>

template <class T> __device__ T width() { return 1; }
template <> __host__ int width<int>() { return 4; }

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = width<int>() + t;
}

int main() {
  int *d, h[4] = {};
  cudaMalloc(&d, sizeof h);
  cudaMemset(d, 0, sizeof h);
  k<<<1, width<int>()>>>(d);
  printf("launch %d\n", (int)cudaGetLastError());
  printf("copy %d\n", (int)cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost));
  printf("out %d %d %d %d\n", h[0], h[1], h[2], h[3]);
}
