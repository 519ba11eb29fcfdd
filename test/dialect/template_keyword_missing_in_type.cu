// A dependent member class template named without the template keyword in device code.
// RUN: %cucc %s -o %t && %t | diff - %S/template_keyword_missing_in_type.expected
#include <cstdio>

struct Traits {
  template <int N> struct Vec {
    int v[N];
  };
};
template <class T> __device__ int size() {
  typename T::Vec<2> v;
  return sizeof v;
}

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = size<Traits>() + t;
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
