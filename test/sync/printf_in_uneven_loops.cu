// Lanes print in nested loops that they leave at different trips.
// RUN: %check-case
#include "case.h"

__global__ void k(int n) {
  for (int i = 0; i < n; ++i) {
    for (int j = 0; j <= threadIdx.x; ++j)
      printf("%d.%d lane %d\n", i, j, threadIdx.x);
    __syncwarp();
  }
}
int main() {
  for (int n : {2, 1, 2})
    k<<<1, 3>>>(n), check(cudaDeviceSynchronize());
}
