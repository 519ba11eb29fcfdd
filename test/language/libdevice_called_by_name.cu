// libdevice functions are declared and called by their __nv_ names.
// RUN: %cucc %s -o %t && %t | diff - %S/libdevice_called_by_name.expected
#include <cstdio>

extern "C" __device__ float __nv_sqrtf(float);
extern "C" __device__ int __nv_popc(unsigned);

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = __nv_sqrtf(16.f + t * 0) + __nv_popc(t & 1) + t;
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
