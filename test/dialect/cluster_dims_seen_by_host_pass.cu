// __cluster_dims__ is kept out of device passes below sm_90, but the host pass sees it.
// RUN: %cucc %s -o %t
// RUN: %t | diff - %S/cluster_dims_seen_by_host_pass.expected
#include <cstdio>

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
  int *d, h[4] = {};
  cudaMalloc(&d, sizeof h);
  cudaMemset(d, 0, sizeof h);
  k<<<1, 4>>>(d);
  printf("launch %d\n", (int)cudaGetLastError());
  printf("copy %d\n", (int)cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost));
  printf("out %d %d %d %d\n", h[0], h[1], h[2], h[3]);
}
