// A word is stored at an odd offset of a thread's own array, which gives CUDA's error.
// RUN: %cucc %s -o %t && %on-each-engine %t | diff %S/misaligned_local_word.expected -
#include "case.h"
__global__ void k(int *o, int at, int from) {
  alignas(16) char own[256];
  for (int i = 0; i < 256; ++i)
    own[i] = i + o[1];
  *(int *)(own + at) = o[2];
  o[0] = own[from];
}
int main() {
  Buffer<int> o(3);
  for (int at : {8, 9}) {
    k<<<1, 1>>>(o.p, at, 10);
    puts(cudaGetErrorName(cudaDeviceSynchronize()));
  }
}
