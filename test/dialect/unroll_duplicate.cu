// Two #pragma unroll lines before one loop.
// RUN: %check-case
#include "four_ints.h"

__global__ void k(int *o) {
  int t = threadIdx.x;
  int s = 0;
#pragma unroll
#pragma unroll 2
  for (int i = 0; i < 4; i++)
    s += i * t;
  o[t] = s;
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
