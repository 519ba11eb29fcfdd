// Host code calls ::min and ::max on several types with no header.
// RUN: %check-case
#include "four_ints.h"

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = max(t, 2);
}

int main() {
  FourInts out;
  size_t a = 7, b = 3;
  printf("host %d %zu %.1f %.1f %u\n", min(3, 4), max(a, b), min(1.5f, 2.5f), max(1.5, 0.5f),
         min(5u, 9));
  k<<<1, 4>>>(out.d);
  out.print();
}
