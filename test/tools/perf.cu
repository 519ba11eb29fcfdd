// perf learns the names of SIMD kernels from a map that is named after the process.
// RUN: cucc %s -o %t && CUCC_PERF_MAP=1 CUCC_ENGINE=simd %t > %t.name
// RUN: mv $(cat %t.name) %t.map && FileCheck %s < %t.map
// CHECK: {{^[0-9a-f]+ [0-9a-f]+}} fill(int*) [SIMD]
// RUN: CUCC_ENGINE=simd %t > %t.name && test ! -e $(cat %t.name)
#include <cstdio>
#include <unistd.h>

__global__ void fill(int *out) { out[threadIdx.x] = 1; }

int main() {
  int *out;
  cudaMalloc(&out, 256);
  fill<<<1, 64>>>(out);
  printf("/tmp/perf-%d.map\n", getpid());
  return cudaDeviceSynchronize();
}
