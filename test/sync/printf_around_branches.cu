// A warp prints before, inside and after a one-sided branch, in a loop.
// RUN: %check-case
#include "case.h"

__global__ void k(int n) {
  for (int i = 0; i < n; ++i) {
    printf("before %d %d\n", i, threadIdx.x);
    if ((threadIdx.x + i) % 2)
      printf("inside %d %d\n", i, threadIdx.x);
    printf("after %d %d\n", i, threadIdx.x);
  }
}
int main() {
  for (int n : {2, 1})
    k<<<1, 4>>>(n), check(cudaDeviceSynchronize());
}
