#include <cstdio>
#include <unistd.h>
__global__ void fill(float *table) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  float x = i;
  for (int k = 0; k < 100; ++k)
    x = x * 0.999f + sinf(x + k);
  table[i] = x;
}
static struct Table {
  Table() {
    float *table;
    cudaMalloc(&table, 4 << 18);
    fill<<<1024, 256>>>(table);
    usleep(20000);
    printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  }
} table;
