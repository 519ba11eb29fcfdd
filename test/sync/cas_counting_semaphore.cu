// A semaphore with three permits, taken by a compare-and-swap that never expects zero.
// RUN: %check-core-case
#include "managed.h"

__global__ void count_under_lock(int *word, int *count) {
  int old;
  do
    old = max(*(volatile int *)word, 1);
  while (atomicCAS(word, old, old - 1) != old);
  __threadfence();
  atomicAdd(count, 1);
  __threadfence();
  atomicAdd(word, 1);
}

int main() {
  int *word = zeroed<int>(1), *count = zeroed<int>(1);
  *word = 3;
  count_under_lock<<<2, 64>>>(word, count);
  const char *status = finish();
  printf("%s, count %d\n", status, *count);
}
