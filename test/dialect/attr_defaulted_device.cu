// __device__ on an explicitly defaulted constructor is ignored, so host code may use it.
// RUN: %check-case
#include "four_ints.h"

struct A {
  int v = 6;
  __device__ A() = default;
};
__global__ void k(int *o, A a) {
  int t = threadIdx.x;
  o[t] = a.v + t;
}

int main() {
  FourInts out;
  A a;
  k<<<1, 4>>>(out.d, a);
  out.print();
}
