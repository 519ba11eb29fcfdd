// Two lanes print in a loop; a GPU prints each round for the warp before the next.
// RUN: %check-core-case
#include <cstdio>

__global__ void k(int n) {
  for (int i = 0; i < n; ++i)
    printf("%d.%d\n", i, threadIdx.x);
}

int main() {
  k<<<1, 2>>>(3);
  cudaDeviceSynchronize();
}
