// For CUDA 12 and later, a program emulates textureReference and cudaUnbindTexture itself.
// RUN: %check-case
#include <cstdio>

struct textureReference {
  cudaTextureObject_t object;
};
inline cudaError_t cudaUnbindTexture(textureReference &r) {
  r.object = 0;
  return cudaSuccess;
}

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = t;
}

int main() {
  int *d, h[4] = {};
  cudaMalloc(&d, sizeof h);
  cudaMemset(d, 0, sizeof h);
  textureReference r;
  cudaUnbindTexture(r);
  k<<<1, 4>>>(d);
  printf("launch %d\n", (int)cudaGetLastError());
  printf("copy %d\n", (int)cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost));
  printf("out %d %d %d %d\n", h[0], h[1], h[2], h[3]);
}
