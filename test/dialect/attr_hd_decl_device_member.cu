// A member declared __host__ __device__ and defined out of line as __device__ only.
// RUN: %check-case
#include "four_ints.h"

struct A {
  __host__ __device__ int f(int x);
};
__device__ int A::f(int x) { return x + 21; }
__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = A().f(t);
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
