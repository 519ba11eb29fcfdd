// A __host__ __device__ function that only the host calls uses a host function.
// RUN: %check-case
#include "four_ints.h"

int on_host(int x) { return x + 50; }
__host__ __device__ int f(int x) { return on_host(x); }
__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = t;
}

int main() {
  FourInts out;
  printf("host %d\n", f(1));
  k<<<1, 4>>>(out.d);
  out.print();
}
