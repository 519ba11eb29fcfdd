// A const local array holds the addresses of two __shared__ buffers, and is indexed at run time.
// RUN: %check-case
#include "four_ints.h"

__global__ void k(int *o, int which) {
  __shared__ int a[4], b[4];
  int *const buffers[] = {a, b};
  int t = threadIdx.x;
  buffers[which][t] = t;
  __syncthreads();
  o[t] = b[3 - t];
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d, 1);
  out.print();
}
