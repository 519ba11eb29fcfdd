// An explicit instantiation of a __host__ __device__ template that omits the attributes.
// RUN: %check-case
#include "four_ints.h"

template <class T> __host__ __device__ T f(T x) { return x * x + 1; }
template int f<int>(int);
__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = f(t);
}

int main() {
  FourInts out;
  printf("host %d\n", f(6));
  k<<<1, 4>>>(out.d);
  out.print();
}
