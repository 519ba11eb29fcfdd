// Loads and stores with cache hints.
// RUN: %check-case
#include "four_ints.h"

__global__ void k(int *o) {
  int t = threadIdx.x;
  __stcg(o + t, t + 1);
  __stwt(o + t, __ldcg(o + t) * 2);
  __stcs(o + t, __ldcv(o + t) + 1);
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
