// #pragma unroll with a negative count.
// RUN: %check-case
#include "four_ints.h"

__global__ void k(int *o) {
  int t = threadIdx.x;
  int s = 0;
#pragma unroll - 1
  for (int i = 0; i <= t; i++)
    s += 2 * i;
  o[t] = s;
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
