// A device member calls a function of its dependent base class without this->.
// RUN: %cucc %s -o %t && %t | diff - %S/lookup_function_in_dependent_base.expected
#include <cstdio>

template <class T> struct Base {
  static __device__ T shift(T x) { return x + 5; }
};
template <class T> struct Derived : Base<T> {
  __device__ T get(T x) { return shift(x); }
};

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = Derived<int>().get(t);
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
