// The toolkit's __location__, __annotate__ and __no_return__ macros in user code.
// RUN: %cucc %s -o %t && %t | diff - %S/location_and_annotate_macros.expected
#include "four_ints.h"

__location__(device) int next(int x) { return x + 1; }
__device__ __no_return__ void stop() { __trap(); }

__global__ void k(int *o) {
  int t = threadIdx.x;
  if (t > 9)
    stop();
  o[t] = next(t);
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
