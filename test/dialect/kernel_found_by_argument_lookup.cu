// A kernel in a namespace is launched unqualified, found through its argument's type.
// RUN: %cucc %s -o %t && %t | diff - %S/kernel_found_by_argument_lookup.expected
#include "four_ints.h"

namespace lib {
struct Out {
  int *p;
};
__global__ void k(Out o) { o.p[threadIdx.x] = 1; }
} // namespace lib

int main() {
  FourInts out;
  k<<<1, 4>>>(lib::Out{out.d});
  out.print();
}
