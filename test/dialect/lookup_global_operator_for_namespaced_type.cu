// A device template uses a global operator, declared after it, for a type of another namespace.
// RUN: %cucc %s -o %t && %t | diff - %S/lookup_global_operator_for_namespaced_type.expected
#include <cstdio>

namespace lib {
struct V {
  int v;
};
} // namespace lib
template <class T> __device__ T twice(T x) { return x + x; }
__device__ lib::V operator+(lib::V a, lib::V b) { return {a.v + b.v}; }

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = twice(lib::V{t}).v;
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
