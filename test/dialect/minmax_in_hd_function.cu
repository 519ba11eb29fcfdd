// A __host__ __device__ function calls ::max and runs on both sides.
// RUN: %check-case
#include "four_ints.h"

__host__ __device__ int clampLow(int x) { return max(x, 2); }
__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = clampLow(t);
}

int main() {
  FourInts out;
  printf("host %d %d\n", clampLow(0), clampLow(9));
  k<<<1, 4>>>(out.d);
  out.print();
}
