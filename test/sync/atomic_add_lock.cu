// A lock taken by atomicAdd and released by storing zero: it looks like drawing tickets, yet it is a wait.
// RUN: %check-core-case
#include "managed.h"

__global__ void count_under_lock(int *word, int *count) {
  while (atomicAdd(word, 1) != 0) {
  }
  __threadfence();
  *count += 1;
  __threadfence();
  atomicExch(word, 0);
}

int main() {
  int *word = zeroed<int>(1), *count = zeroed<int>(1);
  count_under_lock<<<2, 64>>>(word, count);
  const char *status = finish();
  printf("%s, count %d\n", status, *count);
}
