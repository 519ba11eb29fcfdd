// An extern __shared__ array declared with a size.
// RUN: %check-case
#include "four_ints.h"

__global__ void k(int *o) {
  extern __shared__ int s[4];
  int t = threadIdx.x;
  s[t] = t + 1;
  __syncthreads();
  o[t] = s[3 - t];
}

int main() {
  FourInts out;
  k<<<1, 4, 16>>>(out.d);
  out.print();
}
