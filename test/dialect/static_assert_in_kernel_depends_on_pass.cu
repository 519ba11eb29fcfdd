// A device template's static_assert holds only in the device pass.
// RUN: %check-case
// NO-SOURCE: too old
#include "four_ints.h"
#include <cstdio>

#ifdef __CUDA_ARCH__
constexpr int arch = __CUDA_ARCH__;
#else
constexpr int arch = 0;
#endif
template <int A> __device__ int same(int x) {
  static_assert(A >= 700, "too old");
  return x;
}
template <class T> __global__ void k(T *o) {
  o[threadIdx.x] = same<arch + sizeof(T) * 0>(threadIdx.x);
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
