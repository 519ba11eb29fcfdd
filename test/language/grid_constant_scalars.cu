// A scalar __grid_constant__ parameter has one address for the whole grid, and keeps its value.
// RUN: %cucc %s -o %t && %on-each-engine %t | FileCheck %s
// RUN: %cucc -G %s -o %t.debug && %t.debug | FileCheck %s
// CHECK: found: 4 4 0 1 1 1 7 25
#include "case.h"

__device__ const void *first;

template <class T>
__global__ void probe(const __grid_constant__ bool flag, const __grid_constant__ T number,
                      const char plain, const __grid_constant__ double real,
                      int *const __grid_constant__ out) {
  if (threadIdx.x == 0)
    first = &number;
  __syncthreads();
  out[threadIdx.x] = __isGridConstant(&flag) + __isGridConstant(&number) + __isGridConstant(&real) +
                     __isGridConstant(&out);
  if (threadIdx.x == 1) {
    out[2] = __isGridConstant(&plain);
    out[3] = first == &number;
    out[4] = flag;
    out[5] = plain;
    out[6] = number;
    out[7] = int(real * 10);
  }
}

int main() {
  Buffer<int> out(8);
  probe<short><<<1, 2>>>(true, 7, 1, 2.5, out.p);
  show("found", out.get());
}
