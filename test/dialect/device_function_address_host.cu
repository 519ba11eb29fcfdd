// Host code takes the address of a __device__ function and never calls it.
// RUN: %check-case
#include "four_ints.h"

__device__ int twice(int x) { return 2 * x; }
__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = twice(t);
}

int main() {
  FourInts out;
  int (*p)(int) = twice;
  printf("host %zu\n", sizeof p);
  k<<<1, 4>>>(out.d);
  out.print();
}
