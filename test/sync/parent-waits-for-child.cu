// A parent that polls for its child's flag ends, since a GPU with room runs both at once.
// RUN: %cucc -rdc=true %s -o %t && %on-each-engine %t | FileCheck %s
#include "managed.h"

__global__ void child(volatile int *flag) { *flag = 7; }

__global__ void parent(volatile int *flag, int *seen) {
  child<<<1, 1, 0, cudaStreamFireAndForget>>>(flag);
  while (!(*seen = *flag)) {
  }
}

int main() {
  int *seen = zeroed<int>(1);
  parent<<<1, 1>>>(zeroed<int>(1), seen);
  const char *status = finish();
  // CHECK: cudaSuccess 7
  printf("%s %d\n", status, *seen);
}
