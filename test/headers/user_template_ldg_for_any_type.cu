// A program adds a generic __ldg template for the types that the toolkit has no overload for.
// RUN: %cucc %s -o %t && %t | diff - %S/user_template_ldg_for_any_type.expected
#include "four_ints.h"

struct Pair {
  int a, b;
};
template <class T> __device__ T __ldg(const T *p) { return *p; }
__device__ Pair pairs[4] = {{0}, {1}, {2}, {3}};

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = __ldg(pairs + t).a;
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
