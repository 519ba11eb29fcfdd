// A function declared __device__ and defined with no attribute, using a device intrinsic.
// RUN: %check-case
#include "four_ints.h"

__device__ int f(int x);
int f(int x) { return __popc(x) + 10; }
__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = f(t);
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
