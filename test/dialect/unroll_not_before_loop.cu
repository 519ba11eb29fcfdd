// #pragma unroll followed by something that is not a loop.
// RUN: %check-case
#include "four_ints.h"

__global__ void k(int *o) {
  int t = threadIdx.x;
#pragma unroll
  int s = 0;
  for (int i = 0; i <= t; i++)
    s += i;
  o[t] = s;
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
