// An array of a typedef whose alignment exceeds its size.
// RUN: %check-case
// NATIVE-ONLY: The source output keeps this form, which g++ rejects.
#include "four_ints.h"
#include <cstdio>

typedef __align__(16) float Aligned;

__global__ void k(int *o) {
  int t = threadIdx.x;
  __shared__ Aligned s[4];
  s[t] = t;
  o[t] = s[t];
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
