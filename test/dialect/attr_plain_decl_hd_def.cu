// A function declared with no attribute and defined __host__ __device__.
// RUN: %check-case
#include "four_ints.h"

int f(int x);
__host__ __device__ int f(int x) { return x * x + 2; }
__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = f(t);
}

int main() {
  FourInts out;
  printf("host %d\n", f(5));
  k<<<1, 4>>>(out.d);
  out.print();
}
