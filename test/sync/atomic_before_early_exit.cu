// Threads add to a counter and exit; the rest of the block reads it after a barrier that waited for them.
// RUN: %check-core-case
#include "managed.h"

__global__ void count_idle(int *idle, int *seen, int n) {
  if (threadIdx.x >= n) {
    atomicAdd(idle, 1);
    return;
  }
  __syncthreads();
  if (threadIdx.x == 0)
    *seen = atomicAdd(idle, 0);
}

int main() {
  int *idle = zeroed<int>(1), *seen = zeroed<int>(1);
  count_idle<<<1, 64>>>(idle, seen, 32);
  const char *status = finish();
  printf("%s, seen %d of %d\n", status, *seen, *idle);
}
