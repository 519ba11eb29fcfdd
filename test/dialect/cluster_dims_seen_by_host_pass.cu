// __cluster_dims__ is kept out of device passes below sm_90, but the host pass sees it.
// RUN: %cucc %s -o %t
// RUN: %t | diff - %S/cluster_dims_seen_by_host_pass.expected
#include "four_ints.h"

#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 900
#define CLUSTER __cluster_dims__(2, 1, 1)
#else
#define CLUSTER
#endif
__global__ void CLUSTER newer() {}

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = t;
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
