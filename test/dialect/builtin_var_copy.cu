// threadIdx and blockDim can be copied with auto and passed to a template by value.
// RUN: %check-case
#include "four_ints.h"

template <class V> __device__ int sum(V v) { return v.x + v.y + v.z; }
__global__ void k(int *o) {
  auto t = threadIdx;
  o[t.x] = sum(blockDim) + t.x;
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
