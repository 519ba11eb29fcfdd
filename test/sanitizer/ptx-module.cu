// A module that is loaded as PTX is checked like any other.
// RUN: cucc -ptx -DMODULE %s -o %t.ptx && cucc %s -lcuda -o %t
// RUN: not cucc-sanitizer %t %t.ptx 2>&1 | FileCheck %s
#ifdef MODULE
// CHECK-DAG: Data race on __shared__ memory between warps
// CHECK-DAG: into the variable 'tile' of 256 bytes
// CHECK-DAG: 0 bytes after the allocation of 252 bytes
// CHECK: ERROR SUMMARY: 2 errors
extern "C" __global__ void reverse(int *out) {
  __shared__ int tile[64];
  tile[threadIdx.x] = threadIdx.x;
  out[threadIdx.x] = tile[63 - threadIdx.x];
}
#else
#include <cuda.h>

int main(int, char **arguments) {
  int *out;
  cudaMalloc(&out, 252);
  CUmodule module;
  CUfunction reverse;
  cuModuleLoad(&module, arguments[1]);
  cuModuleGetFunction(&reverse, module, "reverse");
  void *parameters[] = {&out};
  cuLaunchKernel(reverse, 1, 1, 1, 64, 1, 1, 0, nullptr, parameters, nullptr);
  return cuCtxSynchronize();
}
#endif
