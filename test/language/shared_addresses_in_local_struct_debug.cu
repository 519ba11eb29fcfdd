// With -G, a local struct is initialised with the address of a __shared__ array.
// RUN: %check-core-case
#include "four_ints.h"

struct View {
  int *p;
  int n;
};

__global__ void k(int *o) {
  int t = threadIdx.x;
  __shared__ int s[4];
  View v = {s, 4};
  v.p[t] = t;
  __syncthreads();
  o[t] = s[3 - t];
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
