// A wait loop that a goto enters in the middle must still give way to the thread that it waits for.
// RUN: %check-core-case
#include "managed.h"

__global__ void wait_for_either(volatile int *flags, int *woken, int odd) {
  if (threadIdx.x == 63) {
    flags[0] = flags[1] = 1;
    return;
  }
  if (threadIdx.x & odd)
    goto second;
first:
  if (flags[0])
    goto done;
second:
  if (!flags[1])
    goto first;
done:
  atomicAdd(woken, 1);
}

int main() {
  int *woken = zeroed<int>(1);
  wait_for_either<<<1, 64>>>(zeroed<int>(2), woken, 1);
  const char *status = finish();
  printf("%s, %d woken\n", status, *woken);
}
