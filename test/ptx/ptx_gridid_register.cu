// %gridid differs between two launches.
// RUN: %check-case
#include <cstdio>

__device__ unsigned long long last[4];

__global__ void k(int *o) {
  int t = threadIdx.x;
  unsigned long long id;
  asm volatile("mov.u64 %0, %%gridid;" : "=l"(id));
  o[t] = id != last[t];
  last[t] = id;
}

int main() {
  int *d, h[4] = {};
  cudaMalloc(&d, sizeof h);
  cudaMemset(d, 0, sizeof h);
  k<<<1, 4>>>(d);
  k<<<1, 4>>>(d);
  printf("launch %d\n", (int)cudaGetLastError());
  printf("copy %d\n", (int)cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost));
  printf("out %d %d %d %d\n", h[0], h[1], h[2], h[3]);
}
