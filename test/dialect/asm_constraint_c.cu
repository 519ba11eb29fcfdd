// Inline PTX takes part of its text through the "C" constraint.
// RUN: %check-case
#include "four_ints.h"

struct Mode {
  static constexpr const char text[] = ".s32";
};
__global__ void k(int *o) {
  int t = threadIdx.x;
  int r;
  asm("max%1 %0, %2, 2;" : "=r"(r) : "C"(Mode::text), "r"(t));
  o[t] = r;
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
