// A function declared __device__ and defined __host__ __device__.
// RUN: %check-case
#include "four_ints.h"

__device__ int f(int x);
__host__ __device__ int f(int x) { return 5 * x; }
__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = f(t);
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
