// Misuse of the memory and device calls returns a specific error and changes nothing.
// RUN: %check-case
#include <cstdio>
#include <cstdlib>

#define SHOW(call) printf("%-62s %s\n", #call, cudaGetErrorName(call))

int main() {
  char host[2048] = {};
  char *dev, *freed, *pinned;
  char *heap = (char *)malloc(64);
  cudaMalloc(&dev, 1000);
  cudaMallocHost(&pinned, 64);
  cudaMalloc(&freed, 64);
  cudaMemset(dev, 7, 1000);

  SHOW(cudaFree(freed));
  SHOW(cudaFree(freed));
  SHOW(cudaFree(nullptr));
  SHOW(cudaFree(host));
  SHOW(cudaFree(heap));
  SHOW(cudaFree(dev + 256));
  SHOW(cudaFreeHost(dev));
  SHOW(cudaFreeHost(heap));
  SHOW(cudaFreeHost(nullptr));

  void *p = host;
  SHOW(cudaMalloc(&p, 0));
  printf("empty allocation is null: %d\n", p == nullptr);
  SHOW(cudaMalloc(&p, size_t(1) << 50));
  SHOW(cudaMalloc((void **)nullptr, 16));

  SHOW(cudaMemcpy(dev, host, 1001, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy(dev + 990, host, 11, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy(host, dev, 2048, cudaMemcpyDeviceToHost));
  SHOW(cudaMemset(dev, 0, 1001));
  SHOW(cudaMemset(host, 0, 16));
  SHOW(cudaMemcpy(dev, host, 16, (cudaMemcpyKind)7));
  SHOW(cudaMemcpy(host, dev, 16, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy(dev, host, 16, cudaMemcpyDeviceToHost));
  SHOW(cudaMemcpy(nullptr, host, 16, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy(dev, nullptr, 16, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy(nullptr, nullptr, 0, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy(host, dev, 1000, cudaMemcpyDeviceToHost));
  int intact = 0;
  for (int i = 0; i < 1000; i++)
    intact += host[i] == 7;
  printf("bytes untouched by the refused calls: %d\n", intact);

  int value = -1;
  cudaDeviceProp prop;
  SHOW(cudaSetDevice(99));
  SHOW(cudaSetDevice(-1));
  SHOW(cudaGetDevice(&value));
  printf("current device: %d\n", value);
  SHOW(cudaGetDeviceProperties(&prop, 99));
  SHOW(cudaDeviceGetAttribute(&value, cudaDevAttrWarpSize, 99));
  SHOW(cudaGetDeviceCount(nullptr));
  SHOW(cudaStreamCreate(nullptr));
  SHOW(cudaEventCreate(nullptr));
  SHOW(cudaDeviceSynchronize());
  SHOW(cudaFree(dev));
  SHOW(cudaFreeHost(pinned));
  free(heap);
  return 0;
}
