// Host code calls isfinite, isnan and signbit without std::.
// RUN: %check-case
#include "four_ints.h"

#include <cmath>
__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = isfinite(1.f / t);
}

int main() {
  FourInts out;
  volatile float z = 0;
  printf("host %d %d %d\n", isfinite(1 / z) != 0, isnan(z / z) != 0, signbit(-1.0 + z) != 0);
  k<<<1, 4>>>(out.d);
  out.print();
}
