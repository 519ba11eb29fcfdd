// A PTX array is addressed as name[index].
// RUN: %cucc %s -o %t && %t | diff - %S/ptx_array_element_syntax.expected
#include "four_ints.h"

__global__ void k(int *o) {
  int t = threadIdx.x;
  asm volatile("{ .local .b32 l[2]; st.local.b32 l[1], 5; ld.local.b32 %0, l[1]; }" : "=r"(o[t]));
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
