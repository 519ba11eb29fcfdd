// Warps enter a cycle of gotos at different places, and leave it by a vote.
// RUN: %check-case
#include "case.h"

__global__ void k(int *d) {
  unsigned x = threadIdx.x * 2654435761u, steps = 0;
  switch (threadIdx.x / 32) {
  case 0:
    goto a;
  case 1:
    goto b;
  case 2:
    goto c;
  default:
    goto e;
  }
a:
  x += __shfl_xor_sync(~0u, x, 1) >> 3;
  if (__any_sync(~0u, x % 37 == 0))
    goto c;
b:
  x ^= __shfl_up_sync(~0u, x * 3, 2);
  if (++steps > 30)
    goto done;
  if (__popc(__ballot_sync(~0u, x & 16)) & 1)
    goto e;
  else
    goto a;
c:
  x = x * 5 + __reduce_max_sync(~0u, x & 255);
  if (++steps & 1)
    goto b;
e:
  x += steps + threadIdx.x;
  if (__all_sync(~0u, ++steps > 40))
    goto done;
  if (steps % 3)
    goto a;
  else
    goto c;
done:
  d[threadIdx.x] = x >> 8;
}

int main() {
  Buffer<int> d(128);
  k<<<1, 128>>>(d.p);
  show("first", d.get());
}
