// The template keyword before a member name that has no argument list.
// RUN: %check-case
#include "four_ints.h"

struct S {
  template <class U> __device__ static int id(U x) { return x + 8; }
};
template <class T> __device__ int f(int x) { return T::template id(x); }
__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = f<S>(t);
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
