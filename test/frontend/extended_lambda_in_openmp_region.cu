// An extended lambda is launched from inside an OpenMP parallel loop.
// RUN: %check-case -Xcompiler -fopenmp --extended-lambda
#include <cstdio>

template <class F> __global__ void run(F f) { f(); }

int main() {
  int *d, h[4] = {};
  cudaMalloc(&d, sizeof h);
  cudaMemset(d, 0, sizeof h);
#pragma omp parallel for
  for (int i = 0; i < 4; ++i)
    run<<<1, 1>>>([=] __device__() { d[i] = 1; });
  printf("launch %d\n", (int)cudaGetLastError());
  printf("copy %d\n", (int)cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost));
  printf("out %d %d %d %d\n", h[0], h[1], h[2], h[3]);
}
