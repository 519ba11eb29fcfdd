// A __device__ member function whose out-of-line definition omits the attribute.
// RUN: %check-case
#include "four_ints.h"

struct A {
  int b;
  __device__ int get(int x) const;
};
int A::get(int x) const { return b + x; }
__global__ void k(int *o) {
  int t = threadIdx.x;
  A a = {7};
  o[t] = a.get(t);
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
