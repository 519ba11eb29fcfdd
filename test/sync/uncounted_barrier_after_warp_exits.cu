// A producer warp arrives and exits, and the other warps go on to a numbered barrier without a count.
// RUN: %check-case
#include "case.h"
__global__ void k(int *o) {
  __shared__ int a[32], b[64];
  int t = threadIdx.x;
  if (t >= 64) {
    a[t - 64] = t * t;
    __threadfence_block();
    asm volatile("bar.arrive 1, 96;" ::: "memory");
    return;
  }
  asm volatile("bar.sync 1, 96;" ::: "memory");
  b[t] = a[t % 32] + t;
  asm volatile("bar.sync 2;" ::: "memory");
  o[t] = b[63 - t];
}
int main() {
  Buffer<int> o(64);
  k<<<1, 96>>>(o.p);
  show("o", o.get());
}
