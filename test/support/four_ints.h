// The frame of the dialect cases: a kernel fills four zeroed integers, which are then printed.
#pragma once

#include <cstdio>

struct FourInts {
  int *d = nullptr;

  FourInts() {
    cudaMalloc(&d, 4 * sizeof(int));
    cudaMemset(d, 0, 4 * sizeof(int));
  }
  ~FourInts() { cudaFree(d); }

  void print() const {
    int h[4] = {};
    printf("launch %d\n", int(cudaGetLastError()));
    printf("copy %d\n", int(cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost)));
    printf("out %d %d %d %d\n", h[0], h[1], h[2], h[3]);
  }
};
