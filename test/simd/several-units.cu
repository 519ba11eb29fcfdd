// A kernel vectorises with what it calls in other objects, whose private names stay their own.
// RUN: %cucc -rdc=true %s %S/Inputs/other-unit.cu -o %t && %on-each-engine %t | FileCheck %s
// RUN: env CUCC_ENGINE=specialised %t | FileCheck %s
#include "case.h"

static __device__ int scale = 2;
__device__ int offset = 1000;
extern __device__ int calls;

static __device__ __noinline__ int adjust(int x) { return x * scale; }

__device__ int reversedInBlock(int x);
__device__ int fibonacci(int n);
__device__ int calledBack(int x) { return adjust(x); }

__global__ void kernel(int *out) {
  out[threadIdx.x] = adjust(reversedInBlock(threadIdx.x)) + fibonacci(threadIdx.x % 4 + 5);
}

int main() {
  Buffer<int> out(40);
  kernel<<<1, 40>>>(out.p);
  // 2 * (2 * (39 - t) + 7 + 1000) + fibonacci(t % 4 + 5)
  // CHECK: out: 2175 2174 2175 2179 2159 2158 ... 2030 2031 2035
  show("out", out.get());
  int count = 0;
  check(cudaMemcpyFromSymbol(&count, calls, sizeof count));
  // CHECK: 40 calls
  printf("%d calls\n", count);
}
