// One warp reads a shared value and replaces it; the other reads it after a named barrier. There is no
// race, and a block barrier after the read would deadlock.
// RUN: %check-core-case
#include "managed.h"

__global__ void hand_over(int *out) {
  __shared__ int value;
  const int warp = threadIdx.x / 32;
  if (threadIdx.x == 0)
    value = 5;
  __syncthreads();
  if (warp == 1)
    asm volatile("bar.sync 1, 64;" ::: "memory");
  const int mine = value;
  __syncwarp();
  if (threadIdx.x == 0)
    value = 9;
  if (warp == 0)
    asm volatile("bar.arrive 1, 64;" ::: "memory");
  out[threadIdx.x] = mine;
}

int main() {
  int *out = zeroed<int>(64);
  hand_over<<<1, 64>>>(out);
  const char *status = finish();
  printf("%s: %d %d\n", status, out[0], out[32]);
}
