// A cycle of gotos with three entries, and a branch whose two targets are both entries.
// RUN: %check-core-case
#include "managed.h"

__host__ __device__ unsigned scramble(unsigned x) {
  int steps = 0;
  if (x & 1)
    goto shift;
  if (x & 2)
    goto add;
multiply:
  x = x * 5 + 1;
  if (++steps > 9)
    goto done;
shift:
  x ^= x >> 7;
  if (x & 8)
    goto multiply;
add:
  x += steps;
  if (++steps < 12) {
    if (x & 16)
      goto shift;
    goto multiply;
  }
done:
  return x + steps;
}

__global__ void scramble_all(unsigned *out) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = scramble(i * 2654435761u);
}

int main() {
  const unsigned n = 1 << 14;
  unsigned *out = zeroed<unsigned>(n);
  scramble_all<<<n / 256, 256>>>(out);
  const char *status = finish();
  int wrong = 0;
  for (unsigned i = 0; i < n; ++i)
    wrong += out[i] != scramble(i * 2654435761u);
  printf("%s, %d wrong\n", status, wrong);
}
