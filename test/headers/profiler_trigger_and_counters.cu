// __prof_trigger in a kernel.
// RUN: %cucc %s -o %t && %t | diff - %S/profiler_trigger_and_counters.expected
#include "four_ints.h"

__global__ void k(int *o) {
  int t = threadIdx.x;
  __prof_trigger(1);
  o[t] = t;
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
