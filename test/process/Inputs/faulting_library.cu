#include <cstdio>
#include <unistd.h>

__global__ void store(int *pointer) { *pointer = 1; }

static struct Start {
  Start() {
    store<<<1, 1>>>(nullptr);
    while (cudaStreamQuery(nullptr) == cudaErrorNotReady)
      usleep(1000);
    puts(cudaGetErrorName(cudaDeviceSynchronize()));
  }
} start;
