// A __device__ function with an ellipsis reads two ints with va_arg.
// RUN: %check-case
#include "four_ints.h"
#include <cstdarg>
__device__ int sum(int n, ...) {
  va_list a;
  va_start(a, n);
  int s = 0;
  while (n--)
    s += va_arg(a, int);
  va_end(a);
  return s;
}

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = sum(2, t, 1);
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
