// A never-instantiated member of a class template names a member that does not exist.
// RUN: %check-case
#include "four_ints.h"

template <class T> struct A {
  T v;
  __device__ T get() const { return v; }
  __device__ T broken() const { return this->missing; }
};
__global__ void k(int *o) {
  int t = threadIdx.x;
  A<int> a = {t + 3};
  o[t] = a.get();
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
