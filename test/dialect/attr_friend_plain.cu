// A friend declaration with no attribute grants access to a __device__ function.
// RUN: %check-case
#include "four_ints.h"

class A {
  int v;
  friend int peek(const A &);

public:
  __device__ A(int x) : v(x) {}
};
__device__ int peek(const A &a) { return a.v; }
__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = peek(A(t + 20));
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
