// The first kernel gets hot inside a dl_iterate_phdr callback, where the host holds one of the loader's locks.
// RUN: %cucc %s -o %t && %on-each-engine %t | diff %S/kernel_inside_dl_iterate_phdr.expected -
#include "case.h"
#include <link.h>

__global__ void k(unsigned *p) {
  unsigned x = blockIdx.x * 256 + threadIdx.x;
  for (int i = 0; i < 200; ++i)
    x = x * 1664525u + (x >> 7);
  atomicXor(p + threadIdx.x % 4, x);
}
int main() {
  Buffer<unsigned> d(4);
  cudaFuncAttributes attributes;
  check(cudaFuncGetAttributes(&attributes, k));
  dl_iterate_phdr(
      [](dl_phdr_info *, size_t, void *p) {
        for (int i = 0; i < 5; ++i)
          k<<<512, 256>>>((unsigned *)p), check(cudaDeviceSynchronize());
        return 1;
      },
      d.p);
  show("values", d.get());
}
