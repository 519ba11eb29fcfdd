// Lanes meet at one __syncwarp, whose mask is an argument, on different trips of a loop.
// RUN: %check-case
#include "case.h"
__global__ void k(int *o, unsigned mask, int trips) {
  __shared__ int s[64];
  int t = threadIdx.x;
  s[t] = -1;
  __syncthreads();
  for (int i = 0; i < trips; ++i)
    if (i == t % trips) {
      s[t] = t * 7 + i;
      __syncwarp(mask);
      o[t] = s[t ^ 3];
    }
}
int main() {
  Buffer<int> o(64);
  k<<<1, 64>>>(o.p, ~0u, 4);
  show("o", o.get());
}
