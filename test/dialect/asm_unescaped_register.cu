// Inline PTX names %laneid with a single percent sign.
// RUN: %check-case
#include "four_ints.h"

__global__ void k(int *o) {
  unsigned l;
  asm volatile("mov.u32 %0, %laneid;" : "=r"(l));
  o[threadIdx.x] = l + 1;
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
