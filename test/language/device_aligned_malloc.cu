// __nv_aligned_device_malloc gives aligned heap memory.
// RUN: %check-case
#include <cstdio>

__global__ void k(int *o) {
  int t = threadIdx.x;
  void *p = __nv_aligned_device_malloc(10, 256);
  o[t] = p ? (size_t)p % 256 : -1;
  free(p);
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
