// `extern "C"` without braces only declares a device variable, even if host code names it.
// RUN: cucc -dc %s -o %t.o && cucc -dc -DDEFINITION %s -o %t.definition.o
// RUN: cucc %t.o %t.definition.o -o %t && %t | FileCheck %s
// CHECK: 10 2
// CHECK: 11 2
#include <cstdio>

extern "C" __device__ int base;
extern "C" const dim3 blockDim;

#ifdef DEFINITION
__device__ int base = 10;
#else
__host__ __device__ void show() {
#ifdef __CUDA_ARCH__
  printf("%d %d\n", base + threadIdx.x, blockDim.x);
#endif
}

__global__ void kernel() { show(); }

int main() {
  kernel<<<1, 2>>>();
  cudaDeviceSynchronize();
}
#endif
