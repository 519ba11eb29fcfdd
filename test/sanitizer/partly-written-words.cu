// Words that were written only in part, or bit by bit, are reported only if the rest is used.
// RUN: %cucc -lineinfo %s -o %t
// RUN: cucc-sanitizer %t 2>&1 | FileCheck %s --check-prefix=CLEAN --implicit-check-not=====
// RUN: not cucc-sanitizer %t wrong 2>&1 | FileCheck %s
// CLEAN: 31 aaaaaaaa
#include "case.h"

__global__ void lowBytes(unsigned *out, unsigned shift) {
  __shared__ __align__(4) unsigned char bytes[128];
  bytes[4 * threadIdx.x] = threadIdx.x;
  __syncthreads();
  // CHECK: at lowBytes in {{.*}}.cu:[[@LINE+1]]
  out[threadIdx.x] = ((unsigned *)bytes)[31 - threadIdx.x] >> shift & 255;
}

__global__ void everyBit(unsigned *out) {
  __shared__ unsigned word;
  // CHECK: at everyBit in {{.*}}.cu:
  if (threadIdx.x & 1)
    atomicOr(&word, 1u << threadIdx.x);
  else
    atomicAnd(&word, ~(1u << threadIdx.x));
  __syncthreads();
  if (threadIdx.x == 0)
    *out = word;
}

// CHECK: ERROR SUMMARY: 2 errors
int main(int count, char **) {
  const bool wrong = count > 1;
  Buffer<unsigned> bytes(32), bits(1);
  lowBytes<<<1, 32>>>(bytes.p, wrong ? 1 : 0);
  everyBit<<<1, wrong ? 31 : 32>>>(bits.p);
  printf("%u %x\n", bytes.get()[0], bits.get()[0]);
}
