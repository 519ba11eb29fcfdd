// A local array holds the addresses of two __shared__ buffers, which a loop uses in turn.
// RUN: %check-case
#include "four_ints.h"

__global__ void k(int *o, int rounds) {
  __shared__ int a[4], b[4];
  int *buffers[2] = {a, b};
  int t = threadIdx.x;
  a[t] = t;
  for (int i = 0; i < rounds; ++i) {
    buffers[(i + 1) % 2][t] = buffers[i % 2][t] + 1;
    __syncthreads();
  }
  o[t] = buffers[rounds % 2][t];
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d, 3);
  out.print();
}
