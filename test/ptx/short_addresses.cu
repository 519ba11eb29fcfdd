// Local and constant addresses may have 32 bits, and then wrap around as shared ones do.
// RUN: %cucc %s -o %t && %on-each-engine %t | FileCheck %s
// FIBERS: passOn: uses 32-bit local addresses
// CHECK: sums: 110 121 132 143
// CHECK: passed on: 100 101 102 103
#include "case.h"

__constant__ int tens[4] = {10, 20, 30, 40};

__global__ void read(int *out) {
  const int t = threadIdx.x;
  int own[4] = {100, 101, 102, 103}, local, constant;
  const unsigned inLocal = unsigned(__cvta_generic_to_local(own + t)) - 0x80000000;
  const unsigned inConstant = unsigned(__cvta_generic_to_constant(tens + t)) + 8;
  asm("ld.local.u32 %0, [%1+0x7ffffffc];" : "=r"(local) : "r"(inLocal + 4) : "memory");
  asm("ld.const.u32 %0, [%1+-8];" : "=r"(constant) : "r"(inConstant));
  out[t] = local + constant;
}

// The SIMD engine cannot inline a recursion.
__device__ int readAtDepth(unsigned address, int depth) {
  int value;
  asm("ld.local.u32 %0, [%1];" : "=r"(value) : "r"(address) : "memory");
  return depth ? min(readAtDepth(address, depth - 1), readAtDepth(address, depth / 2)) : value;
}

__global__ void passOn(int *out, int depth) {
  int own[4] = {100, 101, 102, 103};
  out[threadIdx.x] = readAtDepth(unsigned(__cvta_generic_to_local(own + threadIdx.x)), depth);
}

int main() {
  Buffer<int> out(4);
  read<<<1, 4>>>(out.p);
  show("sums", out.get());
  passOn<<<1, 4>>>(out.p, 2);
  show("passed on", out.get());
}
