// A variable-length host array with an initializer.
// RUN: %check-case
#include "four_ints.h"

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = t;
}

int main() {
  FourInts out;
  volatile int vn = 3;
  int n = vn;
  int a[n] = {4, 5};
  printf("host %d %d %d\n", a[0], a[1], a[2]);
  k<<<1, 4>>>(out.d);
  out.print();
}
