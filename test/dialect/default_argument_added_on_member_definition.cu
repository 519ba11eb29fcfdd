// A class template's device member gets a default argument on its out-of-line definition.
// RUN: %cucc %s -o %t && %t | diff - %S/default_argument_added_on_member_definition.expected
#include "four_ints.h"

template <class T> struct S {
  __device__ T add(T x, int n);
};
template <class T> __device__ T S<T>::add(T x, int n = 1) { return x + n; }

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = S<int>().add(t, 1);
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
