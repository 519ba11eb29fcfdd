// Narrowing conversions inside braces on both sides.
// RUN: %check-case
#include "four_ints.h"

__global__ void k(int *o) {
  int t = threadIdx.x;
  float2 v = {t, t * 0.5};
  int2 w = {threadIdx.x, blockDim.x};
  o[t] = (int)(v.x + 2 * v.y) + w.x + w.y;
}

int main() {
  FourInts out;
  int n = 4;
  dim3 block{n, 1, 1};
  k<<<1, block>>>(out.d);
  out.print();
}
