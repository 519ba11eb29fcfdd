// Calls through pointers are vectorised, also if a target synchronises or is in another file.
// RUN: %cucc -DMAIN -DTARGETS %s -o %t && %on-each-engine %t | FileCheck %s
// RUN: %cucc -rdc=true -DMAIN -DTARGETS %s -o %t && %on-each-engine %t | FileCheck %s
// RUN: %cucc -dc -DMAIN %s -o %t.main.o && %cucc -dc -DTARGETS %s -o %t.targets.o
// RUN: %cucc %t.main.o %t.targets.o -o %t && %on-each-engine %t | FileCheck %s
//
// The JIT cannot see the targets in a file that is built with -G.
// RUN: %cucc -dc -G -DTARGETS %s -o %t.targets.o && %cucc %t.main.o %t.targets.o -o %t
// RUN: env CUCC_ENGINE=simd %t 2>&1 | FileCheck %s --check-prefixes=UNSEEN,CHECK
// UNSEEN: through a pointer, which may lead into another file
// CHECK: {{^}}0 wrong
#include <cstdio>

using Step = int (*)(int);
extern __device__ Step steps[4];

#ifdef TARGETS
static __device__ int reverseBlock(int value) {
  __shared__ int staged[64];
  staged[threadIdx.x] = value;
  __syncthreads();
  return staged[63 - threadIdx.x];
}
static __device__ int swapPairs(int value) { return __shfl_xor_sync(~0U, value, 1); }
static __device__ int triple(int value) { return 3 * value; }
static __device__ int addThread(int value) { return value + threadIdx.x; }

__device__ Step steps[4] = {reverseBlock, swapPairs, triple, addThread};
#endif

#ifdef MAIN
__global__ void run(int *out) {
  const int moved = steps[blockIdx.x](threadIdx.x);
  out[64 * blockIdx.x + threadIdx.x] = steps[2 + moved % 2](moved);
}

int main() {
  int *out, wrong = 0;
  cudaMallocManaged(&out, 128 * sizeof(int));
  run<<<2, 64>>>(out);
  cudaDeviceSynchronize();
  for (int i = 0; i < 128; ++i) {
    const int thread = i % 64, moved = i < 64 ? 63 - thread : thread ^ 1;
    wrong += out[i] != (moved % 2 ? moved + thread : 3 * moved);
  }
  printf("%d wrong\n", wrong);
}
#endif
