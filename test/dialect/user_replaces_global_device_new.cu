// The program replaces the global __device__ operator new with a pool.
// RUN: %cucc %s -o %t
// RUN: %t | diff - %S/user_replaces_global_device_new.expected
#include "four_ints.h"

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
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
