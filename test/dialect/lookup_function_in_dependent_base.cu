// A device member calls a function of its dependent base class without this->.
// RUN: %cucc %s -o %t && %t | diff - %S/lookup_function_in_dependent_base.expected
#include "four_ints.h"

template <class T> struct Base {
  static __device__ T shift(T x) { return x + 5; }
};
template <class T> struct Derived : Base<T> {
  __device__ T get(T x) { return shift(x); }
};

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = Derived<int>().get(t);
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
