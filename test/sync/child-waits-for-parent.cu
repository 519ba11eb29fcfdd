// A child that starts while its parent is waiting does not keep the parent from going on.
// RUN: %cucc -rdc=true %s -o %t && %on-each-engine %t | FileCheck %s
#include "managed.h"

#include <unistd.h>

enum { kFromHost, kFromParent, kFromChild, kFromTail };

__global__ void child(volatile int *words) {
  while (!words[kFromParent]) {
  }
  words[kFromChild] = words[kFromParent] + 1;
}

__global__ void tail(volatile int *words) { words[kFromTail] = words[kFromChild] + 1; }

__global__ void parent(volatile int *words) {
  child<<<1, 1, 0, cudaStreamFireAndForget>>>(words);
  tail<<<1, 1, 0, cudaStreamTailLaunch>>>(words);
  while (!words[kFromHost]) {
  }
  words[kFromParent] = words[kFromHost] + 1;
}

int main() {
  volatile int *words = zeroed<int>(4);
  for (int launch = 0; launch < 2; ++launch) {
    memset(const_cast<int *>(words), 0, 4 * sizeof(int));
    parent<<<1, 1>>>(words);
    usleep(100'000);
    words[kFromHost] = 1;
    const char *status = finish();
    // CHECK-COUNT-2: cudaSuccess 4
    printf("%s %d\n", status, words[kFromTail]);
  }
}
