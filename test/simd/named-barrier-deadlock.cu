// SIMD code reports a named barrier that too few warps reach.
// RUN: %cucc %s -o %t && env CUCC_ENGINE=simd %t 2>&1 | FileCheck %s --implicit-check-not=fibers
#include <cstdio>

__global__ void meet(int threads) { asm volatile("bar.sync 3, %0;" ::"r"(threads)); }

int main() {
  // CHECK: cudaSuccess
  meet<<<3, 96>>>(96);
  fprintf(stderr, "%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  // CHECK-NEXT: kernel meet{{.*}}: deadlock: too few threads reach barrier 3
  // CHECK-NEXT: cudaErrorLaunchFailure
  meet<<<3, 96>>>(128);
  fprintf(stderr, "%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
}
