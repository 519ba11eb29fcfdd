// In device-only code a member is declared with its class's name before it.
// RUN: %cucc %s -o %t && %t | diff - %S/member_declared_with_own_class_name.expected
#include <cstdio>

#ifdef __CUDA_ARCH__
struct S {
  __device__ int S::next(int x) { return x + 1; }
};
#endif

__global__ void k(int *o) {
  int t = threadIdx.x;
#ifdef __CUDA_ARCH__
  o[t] = S().next(t);
#endif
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
