// A local variable in a device template reuses the name of a template parameter.
// RUN: %check-case
#include "four_ints.h"

template <int N> __device__ int f(int x) {
  int r = N;
  {
    int N = x;
    r += N;
  }
  return r;
}
__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = f<5>(t);
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
