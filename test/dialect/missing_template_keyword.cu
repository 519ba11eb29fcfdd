// A dependent member template called without the template keyword in device code.
// RUN: %check-case
#include "four_ints.h"

struct S {
  template <int N> __device__ int mul(int x) { return N * x; }
};
template <class T> __device__ int f(T s, int x) { return s.mul<3>(x); }
__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = f(S(), t);
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
