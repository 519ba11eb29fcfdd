// As with nvcc, the builtin forms of memcpy, memmove and memset do not trust a pointer's type.
// RUN: %cucc %s -o %t && %on-each-engine %t | FileCheck %s
// CHECK: bytes: 0 1 2 3 4 1 2 3 4 9 9 9 9 1 2 3 4
#include "case.h"

__global__ void copy(int *words) {
  const int value = 0x04030201;
  __builtin_memcpy(words, &value, 4);
  __builtin_memmove(words + 1, words, 4);
  __builtin_memset(words + 2, 9, 4);
  __syncthreads();
  int again;
  __builtin_memcpy(&again, words + 1, 4);
  __builtin_memcpy(words + 3, &again, 4);
}

int main() {
  Buffer<char> bytes(std::vector<char>(17));
  copy<<<1, 1>>>((int *)(bytes.p + 1));
  const std::vector<char> result = bytes.get();
  show("bytes", std::vector<int>(result.begin(), result.end()));
}
