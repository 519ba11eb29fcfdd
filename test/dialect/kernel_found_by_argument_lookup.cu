// A kernel in a namespace is launched unqualified, found through its argument's type.
// RUN: %cucc %s -o %t && %t | diff - %S/kernel_found_by_argument_lookup.expected
#include <cstdio>

namespace lib {
struct Out {
  int *p;
};
__global__ void k(Out o) { o.p[threadIdx.x] = 1; }
} // namespace lib

int main() {
  int *d, h[4] = {};
  cudaMalloc(&d, sizeof h);
  cudaMemset(d, 0, sizeof h);
  k<<<1, 4>>>(lib::Out{d});
  printf("launch %d\n", (int)cudaGetLastError());
  printf("copy %d\n", (int)cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost));
  printf("out %d %d %d %d\n", h[0], h[1], h[2], h[3]);
}
