// A constexpr host function that may throw is called from a kernel.
// RUN: %cucc --expt-relaxed-constexpr %s -o %t
// RUN: %t | diff - %S/throw_in_constexpr_called_from_device.expected
#include <cstdio>
#include <stdexcept>
constexpr int checked(int x) { return x < 9 ? x : throw std::out_of_range("big"); }

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = checked(t);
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
