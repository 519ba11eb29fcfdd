// __restrict__ qualifies a template parameter that turns out to be an iterator class.
// RUN: %cucc %s -o %t && %t | diff - %S/restrict_on_non_pointer_template_argument.expected
#include <cstdio>

struct Iterator {
  int *p;
  __device__ int &operator[](int i) const { return p[i]; }
};
template <class I> __global__ void k(I __restrict__ out) { out[threadIdx.x] = threadIdx.x; }

int main() {
  int *d, h[4] = {};
  cudaMalloc(&d, sizeof h);
  cudaMemset(d, 0, sizeof h);
  k<<<1, 4>>>(Iterator{d});
  printf("launch %d\n", (int)cudaGetLastError());
  printf("copy %d\n", (int)cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost));
  printf("out %d %d %d %d\n", h[0], h[1], h[2], h[3]);
}
