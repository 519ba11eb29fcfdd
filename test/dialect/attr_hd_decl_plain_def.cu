// A function declared __host__ __device__ and defined with no attribute.
// RUN: %check-case
#include "four_ints.h"

__host__ __device__ int f(int x);
int f(int x) { return 3 * x + 1; }
__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = f(t);
}

int main() {
  FourInts out;
  printf("host %d\n", f(10));
  k<<<1, 4>>>(out.d);
  out.print();
}
