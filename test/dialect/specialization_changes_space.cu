// A __device__ template has a specialisation marked __host__, which both sides call.
// RUN: %cucc %s -o %t
// RUN: %t | diff - %S/specialization_changes_space.expected
#include "four_ints.h"

template <class T> __device__ T width() { return 1; }
template <> __host__ int width<int>() { return 4; }

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = width<int>() + t;
}

int main() {
  FourInts out;
  k<<<1, width<int>()>>>(out.d);
  out.print();
}
