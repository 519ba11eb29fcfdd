// Host code names a __device__ function inside decltype and sizeof.
// RUN: %check-case
#include "four_ints.h"

__device__ short f(int x) { return (short)(x + 1); }
__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = f(t);
}

int main() {
  FourInts out;
  decltype(f(0)) v = 3;
  printf("host %d %zu\n", v, sizeof(f(0)));
  k<<<1, 4>>>(out.d);
  out.print();
}
