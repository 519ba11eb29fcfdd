// A __host__ __device__ template calls sincos for float, and both sides run it.
// RUN: %cucc %s -o %t && %t | diff - %S/host_device_sincos_template.expected
#include "four_ints.h"

template <class T> __host__ __device__ T cosine(T x) {
  T s, c;
  sincos(x, &s, &c);
  return c;
}

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = cosine(0.f * t);
}

int main() {
  FourInts out;
  k<<<(int)cosine(0.f), 4>>>(out.d);
  out.print();
}
