// A dependent member class template named without the template keyword in device code.
// RUN: %cucc %s -o %t && %t | diff - %S/template_keyword_missing_in_type.expected
#include "four_ints.h"

struct Traits {
  template <int N> struct Vec {
    int v[N];
  };
};
template <class T> __device__ int size() {
  typename T::Vec<2> v;
  return sizeof v;
}

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = size<Traits>() + t;
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
