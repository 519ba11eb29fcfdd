// The arms of a divergent branch meet in a shuffle, one with a literal mask and one with an equal mask from an argument.
// RUN: %check-case
#include "case.h"
__global__ void k(int *o, unsigned mask) {
  int t = threadIdx.x, v = t * 3 + 1;
  if (t % 32 < 16)
    o[t] = __shfl_sync(mask, v, 20);
  else
    o[t + 64] = 1000 + __shfl_sync(0xffffffffu, v * 2, 3);
}
int main() {
  Buffer<int> o(128);
  k<<<1, 64>>>(o.p, ~0u);
  show("o", o.get());
}
