// A class template's device member gets a default argument on its out-of-line definition.
// RUN: %cucc %s -o %t && %t | diff - %S/default_argument_added_on_member_definition.expected
#include <cstdio>

template <class T> struct S {
  __device__ T add(T x, int n);
};
template <class T> __device__ T S<T>::add(T x, int n = 1) { return x + n; }

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = S<int>().add(t, 1);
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
