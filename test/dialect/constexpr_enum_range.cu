// An out-of-range integer cast to an unscoped enum in a constant expression.
// RUN: %check-case
#include "four_ints.h"

enum E { A, B };
template <E e> __device__ int f() { return (int)e; }
__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = f<(E)5>() + t;
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
