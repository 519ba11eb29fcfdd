// Signed arithmetic wraps around, as it does on a GPU, although the index is known to be positive.
// RUN: %cucc %s -o %t && %on-each-engine %t | FileCheck %s
// CHECK: 0 wrong
#include "case.h"

__global__ void hash(int *out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const int mixed = i * 1103515245 + 12345;
  out[i] = (mixed >> 16) + mixed % 1000 + (mixed < 0) + int((long long)mixed >> 40);
}

int main() {
  Buffer<int> out(128);
  hash<<<2, 64>>>(out.p);
  int wrong = 0;
  unsigned i = 0;
  for (const int got : out.get()) {
    const int mixed = int(i++ * 1103515245 + 12345);
    wrong += got != (mixed >> 16) + mixed % 1000 + (mixed < 0) + int((long long)mixed >> 40);
  }
  printf("%d wrong\n", wrong);
}
