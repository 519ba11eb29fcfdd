// A __shared__ variable whose type has a default member initializer, which is not run.
// RUN: %check-case
#include "four_ints.h"

struct V {
  int x = 5;
};
__global__ void k(int *o) {
  __shared__ V s[4];
  int t = threadIdx.x;
  s[t].x = t * 3;
  __syncthreads();
  o[t] = s[3 - t].x;
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
