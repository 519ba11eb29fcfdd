// The program's operator new serves an arena that is wiped after each round, so no CUDA call may keep memory from it.
// RUN: %cucc %s -o %t && %on-each-engine %t | diff %S/global_new_counts_and_arena.expected -
#include "case.h"
#include <cstring>
#include <new>

alignas(16) char arena[1 << 22];
size_t used;
thread_local bool in_arena;
#ifndef __CUDA_ARCH__
void *operator new(size_t n) {
  return in_arena ? arena + (used += (n + 15) & ~15ul) - ((n + 15) & ~15ul) : malloc(n);
}
void operator delete(void *p) noexcept {
  if (p < arena || p >= arena + sizeof arena)
    free(p);
}
void operator delete(void *p, size_t) noexcept { operator delete(p); }
#endif
__global__ void k(int *p) { p[threadIdx.x] += threadIdx.x; }
int main() {
  Buffer<int> d(4);
  cudaStream_t s[3];
  cudaEvent_t e[3];
  for (int i = 0; i < 3; ++i) {
    in_arena = true;
    check(cudaStreamCreate(s + i)), check(cudaEventCreate(e + i));
    for (int j = 0; j <= i; ++j)
      k<<<1, 4, 0, s[j]>>>(d.p), check(cudaEventRecord(e[j], s[j])),
          check(cudaEventSynchronize(e[j]));
    in_arena = false;
    printf("arena used: %d\n", used != 0);
    memset(arena, 0xdd, used), used = 0;
  }
  show("values", d.get());
}
