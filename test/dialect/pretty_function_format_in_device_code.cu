// __PRETTY_FUNCTION__ in device code has nvcc's form, from which libraries cut type names under
// __NVCC__.
// RUN: %check-case
#include "four_ints.h"

template <class T> __device__ void show() { printf("%s\n", __PRETTY_FUNCTION__); }

__global__ void k(int *o) {
  int t = threadIdx.x;
  if (t == 0)
    show<unsigned>();
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
