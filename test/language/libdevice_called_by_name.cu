// libdevice functions are declared and called by their __nv_ names.
// RUN: %cucc %s -o %t && %t | diff - %S/libdevice_called_by_name.expected
#include "four_ints.h"

extern "C" __device__ float __nv_sqrtf(float);
extern "C" __device__ int __nv_popc(unsigned);

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = __nv_sqrtf(16.f + t * 0) + __nv_popc(t & 1) + t;
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
