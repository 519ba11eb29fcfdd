// Registers, braces, guards and the carry flag last from one asm statement to the next.
// RUN: %cucc %s -o %t && %on-each-engine %t | FileCheck %s
// CHECK: results: 100 8 8 8 11 11 12 12
#include "case.h"

__device__ __noinline__ unsigned carry() {
  unsigned flag;
  asm volatile("addc.u32 %0, 0, 0;" : "=r"(flag));
  return flag;
}

__global__ void split(int *out) {
  unsigned t = threadIdx.x, chosen = 100, sum;
  asm volatile("{ .reg .pred %p;");
  asm volatile("setp.ne.u32 %p, %0, 0;" ::"r"(t));
  asm volatile("@%p mov.u32 %0, 7;" : "+r"(chosen));
  asm volatile("@%p");
  asm volatile("add.sat.sat.s32 %0, %0, 1; }" : "+r"(chosen));
  asm volatile("add.cc.u32 %0, %1, 0xfffffffe;" : "=r"(sum) : "r"(t));
  out[4 + t] = 11 + carry();
  out[t] = chosen;
}

int main() {
  Buffer<int> out(8);
  split<<<1, 4>>>(out.p);
  show("results", out.get());
}
