// __isGridConstant is true for the address of a __grid_constant__ parameter.
// RUN: %check-case
// NO-SOURCE: __isGridConstant
#include "four_ints.h"

struct P {
  int v[4];
};
__global__ void k(int *o, const __grid_constant__ P p) {
  o[threadIdx.x] = __isGridConstant(&p) != 0;
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d, P{});
  out.print();
}
