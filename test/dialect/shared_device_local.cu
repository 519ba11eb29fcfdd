// __device__ __shared__ together on a local variable.
// RUN: %check-case
#include "four_ints.h"

__global__ void k(int *o) {
  __device__ __shared__ int s[4];
  int t = threadIdx.x;
  s[t] = t + 6;
  __syncthreads();
  o[t] = s[3 - t];
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
