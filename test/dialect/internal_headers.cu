// Including the toolkit's internal headers directly.
// RUN: %check-case
#include "four_ints.h"

#include <device_atomic_functions.h>
#include <device_functions.h>
#include <device_launch_parameters.h>
#include <math_functions.h>
#include <sm_61_intrinsics.h>
__global__ void k(int *o) {
  int t = threadIdx.x;
  atomicAdd(o + t, t);
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
