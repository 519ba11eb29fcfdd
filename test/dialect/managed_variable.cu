// A __managed__ variable read and written by both sides.
// RUN: %check-case
#include "four_ints.h"

__managed__ int total = 100;
__global__ void k(int *o) {
  int t = threadIdx.x;
  atomicAdd(&total, t);
  o[t] = t;
}

int main() {
  FourInts out;
  total += 10;
  k<<<1, 4>>>(out.d);
  cudaDeviceSynchronize();
  printf("total %d\n", total);
  out.print();
}
