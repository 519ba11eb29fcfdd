// A kernel launches a child through cudaGetParameterBufferV2 and cudaLaunchDeviceV2.
// RUN: %check-case -rdc=true
#include <cstdio>

__global__ void child(int *o) { o[threadIdx.x] = threadIdx.x; }

__global__ void k(int *o) {
  int t = threadIdx.x;
  if (t)
    return;
  void *buffer = cudaGetParameterBufferV2((void *)child, dim3(1), dim3(4), 0);
  *(int **)buffer = o;
  cudaLaunchDeviceV2(buffer, 0);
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
