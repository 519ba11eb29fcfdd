// A hand-written offsetof through a null pointer is used as a template argument.
// RUN: %check-case
// NATIVE-ONLY: The source output keeps this form, which g++ rejects.
#include "four_ints.h"
#include <cstdio>

struct S {
  int a, b;
};
template <size_t N> __device__ int value() { return N; }

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = value<(size_t)&((S *)0)->b>() + t;
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
