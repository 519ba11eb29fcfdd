// __nv_aligned_device_malloc gives aligned heap memory.
// RUN: %check-case
#include "four_ints.h"

__global__ void k(int *o) {
  int t = threadIdx.x;
  void *p = __nv_aligned_device_malloc(10, 256);
  o[t] = p ? (size_t)p % 256 : -1;
  free(p);
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
