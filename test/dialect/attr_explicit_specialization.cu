// An explicit specialization of a __device__ template that omits the attribute.
// RUN: %check-case
#include "four_ints.h"

template <class T> __device__ int f(T) { return 1; }
template <> int f<float>(float x) { return (int)(x * 4); }
__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = f(t) + f(t * 0.5f);
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
