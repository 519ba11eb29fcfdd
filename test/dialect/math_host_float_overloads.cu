// Unqualified abs and sqrt in host code pick the floating-point overloads.
// RUN: %check-case
#include "four_ints.h"

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = t;
}

int main() {
  FourInts out;
  static_assert(sizeof(abs(-1.5)) == sizeof(double), "abs(double) must not truncate");
  static_assert(sizeof(sqrt(2.f)) == sizeof(float), "sqrt(float) must stay float");
  printf("host %.2f %.2f\n", (double)abs(-1.5), (double)sqrt(6.25f));
  k<<<1, 4>>>(out.d);
  out.print();
}
