// The __nv_atomic_* compiler builtins.
// RUN: %check-case
#include "four_ints.h"

__global__ void k(int *o) {
  __nv_atomic_fetch_add(o, (int)threadIdx.x + 1, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
