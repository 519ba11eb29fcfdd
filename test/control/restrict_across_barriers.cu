// A __restrict__ pointer does not hide another thread's write that a barrier made visible.
// RUN: %check-core-case
#include <cstdio>

__global__ void update_neighbour(int *__restrict__ cells, int *__restrict__ seen) {
  int t = threadIdx.x;
  cells[t] = 1;
  __syncthreads();
  cells[t ^ 33] += t;
  __syncthreads();
  seen[t] = cells[t];
}

int main() {
  int *cells, *seen, host[64];
  cudaMalloc(&cells, sizeof host);
  cudaMalloc(&seen, sizeof host);
  update_neighbour<<<1, 64>>>(cells, seen);
  printf("%s\n", cudaGetErrorName(cudaMemcpy(host, seen, sizeof host, cudaMemcpyDeviceToHost)));
  for (int t = 0; t < 64; ++t)
    printf("%d%c", host[t], t % 16 == 15 ? '\n' : ' ');
}
