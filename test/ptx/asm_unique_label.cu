// %= stands for a number that is unique to each copy of an asm statement.
// RUN: %cucc %s -o %t && %t | diff - %S/asm_unique_label.expected
#include <cstdio>

__device__ __forceinline__ unsigned countDown(unsigned n) {
  unsigned steps = 0;
  asm volatile("{ .reg .pred p;\n again%=: add.u32 %0, %0, 1; sub.u32 %1, %1, 1;"
               " setp.ne.u32 p, %1, 0; @p bra again%=; }"
               : "+r"(steps), "+r"(n));
  return steps;
}
__global__ void run(unsigned n) { printf("%u %u\n", countDown(n), countDown(n + 2)); }

int main() {
  run<<<1, 1>>>(3);
  cudaDeviceSynchronize();
}
