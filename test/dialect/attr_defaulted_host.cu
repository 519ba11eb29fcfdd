// __host__ on an explicitly defaulted constructor is ignored, so device code may use it.
// RUN: %check-case
#include "four_ints.h"

struct A {
  int v = 6;
  __host__ A() = default;
};
__global__ void k(int *o) {
  int t = threadIdx.x;
  A a;
  o[t] = a.v + t;
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
