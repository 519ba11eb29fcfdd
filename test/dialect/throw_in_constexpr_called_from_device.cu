// A constexpr host function that may throw is called from a kernel.
// RUN: %cucc --expt-relaxed-constexpr %s -o %t
// RUN: %t | diff - %S/throw_in_constexpr_called_from_device.expected
#include "four_ints.h"
#include <stdexcept>
constexpr int checked(int x) { return x < 9 ? x : throw std::out_of_range("big"); }

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = checked(t);
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
