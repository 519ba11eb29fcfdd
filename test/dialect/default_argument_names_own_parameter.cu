// A default argument names its own parameter, in a device-only template that is never instantiated.
// RUN: %cucc %s -o %t && %t | diff - %S/default_argument_names_own_parameter.expected
#include <cstdio>

#ifdef __CUDA_ARCH__
template <int Bits> struct Limbs {
  static const int count = Bits / 32;
  static __device__ int top(int count = count) { return count - 1; }
};
#endif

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
