// Braced lists for the shared bytes and the stream, with non-constant int sizes.
// RUN: %check-case
#include "four_ints.h"
#include <cstdio>

__global__ void one(int *o) { o[threadIdx.x] += 1; }

int main() {
  FourInts out;
  unsigned n = 4;
  one<<<{1}, {n, 1}, {}, {}>>>(out.d);
  out.print();
}
