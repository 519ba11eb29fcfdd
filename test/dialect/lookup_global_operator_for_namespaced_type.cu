// A device template uses a global operator, declared after it, for a type of another namespace.
// RUN: %cucc %s -o %t && %t | diff - %S/lookup_global_operator_for_namespaced_type.expected
#include "four_ints.h"

namespace lib {
struct V {
  int v;
};
} // namespace lib
template <class T> __device__ T twice(T x) { return x + x; }
__device__ lib::V operator+(lib::V a, lib::V b) { return {a.v + b.v}; }

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = twice(lib::V{t}).v;
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
