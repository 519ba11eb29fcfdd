// Two lanes form a pair whose mask each works out in its own way after they have parted.
// RUN: %check-case
#include "case.h"
__global__ void k(int *o) {
  __shared__ int s[64];
  int t = threadIdx.x, lane = t % 32;
  s[t] = 0;
  __syncthreads();
  if (lane & 1) {
    s[t] = t * 5;
    __syncwarp(3u << (lane - 1));
    o[t] = s[t - 1];
  } else {
    s[t] = t + 100;
    __syncwarp(3u << lane);
    o[t + 64] = s[t + 1] * 2;
  }
}
int main() {
  Buffer<int> o(128);
  k<<<1, 64>>>(o.p);
  show("o", o.get());
}
