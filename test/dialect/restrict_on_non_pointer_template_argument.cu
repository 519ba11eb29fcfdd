// __restrict__ qualifies a template parameter that turns out to be an iterator class.
// RUN: %cucc %s -o %t && %t | diff - %S/restrict_on_non_pointer_template_argument.expected
#include "four_ints.h"

struct Iterator {
  int *p;
  __device__ int &operator[](int i) const { return p[i]; }
};
template <class I> __global__ void k(I __restrict__ out) { out[threadIdx.x] = threadIdx.x; }

int main() {
  FourInts out;
  k<<<1, 4>>>(Iterator{out.d});
  out.print();
}
