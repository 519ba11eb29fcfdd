// A lock bit in a word: the compare-and-swap expects a fresh value on each trip, yet it is a wait.
// RUN: %check-core-case
#include "managed.h"

__global__ void count_under_lock(int *word, int *count) {
  int old;
  do
    old = *(volatile int *)word & ~1;
  while (atomicCAS(word, old, old | 1) != old);
  __threadfence();
  *count += 1;
  __threadfence();
  atomicAnd(word, ~1);
}

int main() {
  int *word = zeroed<int>(1), *count = zeroed<int>(1);
  count_under_lock<<<2, 64>>>(word, count);
  const char *status = finish();
  printf("%s, count %d\n", status, *count);
}
