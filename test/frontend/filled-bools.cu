// A bool that cudaMemset has filled with 0xff is true.
// RUN: %cucc %s -o %t && %on-each-engine %t | FileCheck %s
#include "case.h"

__global__ void count(const bool *flags, int *out) { *out = 10 * flags[0] + !flags[1]; }

int main() {
  Buffer<char> flags(2);
  Buffer<int> out(1);
  check(cudaMemset(flags.p, -1, 2));
  count<<<1, 1>>>(reinterpret_cast<bool *>(flags.p), out.p);
  // CHECK: out: 10{{$}}
  show("out", out.get());
}
