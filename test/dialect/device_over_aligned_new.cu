// new of an over-aligned class in device code.
// RUN: %cucc %s -o %t
// RUN: %t | diff - %S/device_over_aligned_new.expected
#include "four_ints.h"

struct alignas(128) Line {
  int v;
};

__global__ void k(int *o) {
  int t = threadIdx.x;
  Line *p = new Line;
  o[t] = (size_t)p % 128;
  delete p;
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
