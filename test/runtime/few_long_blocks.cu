// A first launch of a few blocks is compiled beforehand if its arguments suggest much work.
// RUN: %cucc %s -o %t
// RUN: env CUCC_THREADS=2 CUCC_PROFILE=1 CUCC_CACHE_DIR= %t 1000 2>&1 | FileCheck %s -DENGINE=fibers
// RUN: env CUCC_THREADS=2 CUCC_PROFILE=1 CUCC_CACHE_DIR= %t 100000000000 2>&1 | FileCheck %s -DENGINE=simd
// CHECK: kernel [[ENGINE]] sample(
#include "case.h"

__global__ void sample(long long count, int *out) { out[blockIdx.x] = int(count % 7); }

int main(int, char **arguments) {
  Buffer<int> out(4);
  sample<<<4, 32>>>(atoll(arguments[1]), out.p);
  return out.get()[3] != atoll(arguments[1]) % 7;
}
