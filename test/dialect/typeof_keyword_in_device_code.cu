// GNU's typeof keyword in a kernel, with -std=c++17 on the command line.
// RUN: %check-case
#include "four_ints.h"
#include <cstdio>

__global__ void k(int *o) {
  int t = threadIdx.x;
  typeof(t) x = t;
  o[t] = x;
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
