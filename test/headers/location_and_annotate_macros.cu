// The toolkit's __location__, __annotate__ and __no_return__ macros in user code.
// RUN: %cucc %s -o %t && %t | diff - %S/location_and_annotate_macros.expected
#include <cstdio>

__location__(device) int next(int x) { return x + 1; }
__device__ __no_return__ void stop() { __trap(); }

__global__ void k(int *o) {
  int t = threadIdx.x;
  if (t > 9)
    stop();
  o[t] = next(t);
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
