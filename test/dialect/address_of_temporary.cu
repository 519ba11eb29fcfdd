// Taking the address of a temporary in device code.
// RUN: %check-case
#include "four_ints.h"

__device__ int f(const int2 *p) { return p->x + p->y; }
__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = f(&make_int2(t, 5));
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
