// A standard attribute after __device__ __forceinline__ on a function template.
// RUN: %check-case
// NATIVE-ONLY: The source output keeps this form, which g++ rejects.
#include "four_ints.h"
#include <cstdio>

template <class T> __device__ __forceinline__ [[nodiscard]] T next(T x) { return x + 1; }

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = next(t);
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
