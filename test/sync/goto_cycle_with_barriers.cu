// A cycle of gotos with three entries holds barriers, and each block enters at a different one.
// RUN: %check-case
#include "case.h"

__global__ void k(int *d, int n) {
  __shared__ int s[64];
  int t = threadIdx.x, x = t, steps = 0;
  s[t] = t * 2;
  if (blockIdx.x % 3 == 1)
    goto read;
  if (blockIdx.x % 3 == 2)
    goto mix;
write:
  __syncthreads();
  s[t] = x;
  if (++steps % 4 == 0)
    goto mix;
read:
  __syncthreads();
  x = (x + s[(t + steps + 1) % 64]) % 1000;
  if (++steps > n)
    goto done;
  if (steps % 3)
    goto write;
mix:
  x += __syncthreads_count(x & 1);
  if (++steps & 1)
    goto read;
  else
    goto write;
done:
  d[blockIdx.x * 64 + t] = x;
}

int main() {
  Buffer<int> d(384);
  k<<<6, 64>>>(d.p, 20);
  show("first", d.get());
}
