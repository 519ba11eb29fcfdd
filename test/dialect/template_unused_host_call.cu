// A never-instantiated __device__ template calls a host function.
// RUN: %check-case
#include "four_ints.h"

int on_host(int x) { return x; }
template <class T> __device__ T unused(T x) { return x + on_host(1); }
__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = t * 2;
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
