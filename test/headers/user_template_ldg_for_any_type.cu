// A program adds a generic __ldg template for the types that the toolkit has no overload for.
// RUN: %cucc %s -o %t && %t | diff - %S/user_template_ldg_for_any_type.expected
#include <cstdio>

struct Pair {
  int a, b;
};
template <class T> __device__ T __ldg(const T *p) { return *p; }
__device__ Pair pairs[4] = {{0}, {1}, {2}, {3}};

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = __ldg(pairs + t).a;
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
