// The program replaces the global __device__ operator new with a pool.
// RUN: %cucc %s -o %t
// RUN: %t | diff - %S/user_replaces_global_device_new.expected
#include <cstdio>

__device__ char pool[256];
__device__ int used;
#ifdef __CUDA_ARCH__
__device__ void *operator new(size_t n) { return pool + atomicAdd(&used, 16); }
#endif

__global__ void k(int *o) {
  int t = threadIdx.x;
  char *p = new char;
  o[t] = p >= pool && p < pool + 256;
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
