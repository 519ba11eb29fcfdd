// Blocks on several cores that first touch a word at the same moment all see that the host wrote it.
// RUN: %cucc %s -o %t
// RUN: env CUCC_THREADS=4 cucc-sanitizer %t 2>&1 | FileCheck %s --implicit-check-not=====
// CHECK: cudaSuccess, 2 in the last word
#include "managed.h"

constexpr unsigned kWords = 1 << 19;

__global__ void countInEach(unsigned *words) {
  // Both blocks go through the words in the same order, and the one behind catches up.
  for (unsigned i = 0; i < kWords; ++i)
    atomicAdd(&words[i], 1);
}

int main() {
  unsigned *words = zeroed<unsigned>(kWords);
  countInEach<<<2, 1>>>(words);
  const char *status = finish();
  printf("%s, %u in the last word\n", status, words[kWords - 1]);
}
