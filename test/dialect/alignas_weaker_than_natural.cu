// alignas asks for less than a struct's or a shared array's natural alignment.
// RUN: %check-case
#include "four_ints.h"
#include <cstdio>

template <class T> struct alignas(4) Pack {
  T v;
};

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = alignof(Pack<double>);
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
