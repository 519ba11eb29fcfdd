// A bare return in a non-void device function whose result is not used.
// RUN: %check-case
#include "four_ints.h"

__device__ int f(int *p, int t) {
  *p = t + 1;
  if (t > 100)
    return;
  return 0;
}
__global__ void k(int *o) {
  int t = threadIdx.x;
  f(o + t, t);
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
