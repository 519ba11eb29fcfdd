// An extern __shared__ declaration that is not an array.
// RUN: %check-case
#include "four_ints.h"

struct S {
  int v[4];
};
__global__ void k(int *o) {
  extern __shared__ S s;
  int t = threadIdx.x;
  s.v[t] = t + 1;
  __syncthreads();
  o[t] = s.v[3 - t];
}

int main() {
  FourInts out;
  k<<<1, 4, sizeof(S)>>>(out.d);
  out.print();
}
