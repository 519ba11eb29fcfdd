// A failed device assert does not abort the process; it poisons every later device call.
// RUN: %check-case
// FINDS: fault
#include <cassert>
#include <cstdio>

#define SHOW(call) printf("%-62s %s\n", #call, cudaGetErrorName(call))

__global__ void require_below(int limit) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  assert(i < limit);
}

int main() {
  int *dev, value = 5;
  cudaStream_t stream;
  cudaMalloc(&dev, sizeof(int));
  cudaMemset(dev, 0, sizeof(int));

  puts("assert holds");
  require_below<<<2, 64>>>(128);
  SHOW(cudaDeviceSynchronize());

  puts("assert fails in one thread");
  require_below<<<2, 64>>>(127);
  SHOW(cudaDeviceSynchronize());
  SHOW(cudaGetLastError());
  SHOW(cudaGetLastError());
  SHOW(cudaDeviceSynchronize());
  SHOW(cudaMemcpy(&value, dev, 4, cudaMemcpyDeviceToHost));
  printf("host value: %d\n", value);
  SHOW(cudaMemset(dev, 0, 4));
  SHOW(cudaStreamCreate(&stream));
  SHOW(cudaFree(dev));
  SHOW(cudaMalloc(&dev, 4));

  puts("a good launch afterwards");
  cudaGetLastError();
  require_below<<<1, 1>>>(1);
  SHOW(cudaGetLastError());

  puts("queries that need no working context");
  SHOW(cudaGetDeviceCount(&value));
  SHOW(cudaGetDevice(&value));
  SHOW(cudaDeviceGetAttribute(&value, cudaDevAttrWarpSize, 0));
  return 0;
}
