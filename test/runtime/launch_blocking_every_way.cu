// Which calls does CUDA_LAUNCH_BLOCKING=1 make wait for their stream?
// RUN: %cucc %s -lcublas -o %t && %on-each-engine %t | diff %S/launch_blocking_every_way.expected -
#include "objects.h"

#include <cublas_v2.h>

static cudaStream_t s;

#define TRY(...)                                                                                   \
  printf("%s %s\n", waitsFor(s, [&] { __VA_ARGS__; }) ? "waits  " : "returns", #__VA_ARGS__)

__global__ void store(int *to) { *to = 1; }

int main() {
  setvbuf(stdout, nullptr, _IOLBF, 0);
  setenv("CUDA_LAUNCH_BLOCKING", "1", 1);
  s = newStream();
  int *d = deviceInts(), *h = pinnedInts();
  cudaFunction_t function;
  cudaGetFuncBySymbol(&function, (void *)nothing);
  const cudaLaunchConfig_t config = {1, 1, 0, s};
  cudaGraphExec_t exec = instantiated(newGraph(s));
  cublasHandle_t blas;
  cublasCreate(&blas);
  cublasSetStream(blas, s);
  const float two = 2;
  cudaEvent_t event = newEvent();
  TRY(nothing<<<1, 1, 0, s>>>());
  TRY(cudaLaunchKernelEx(&config, nothing));
  TRY(cudaLaunchCooperativeKernel((void *)nothing, 1, 1, nullptr, 0, s));
  TRY(cuLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, s, nullptr, nullptr));
  TRY(cudaGraphLaunch(exec, s));
  TRY(cublasSscal(blas, 4, &two, (float *)d, 1));
  TRY(cudaMemcpyAsync(d, h, 4, cudaMemcpyDefault, s));
  TRY(cudaMemcpyAsync(h, d, 4, cudaMemcpyDefault, s));
  TRY(cudaMemcpyAsync(d, d + 1, 4, cudaMemcpyDefault, s));
  TRY(cudaMemsetAsync(d, 0, 4, s));
  TRY(cudaEventRecord(event, s));
  TRY(cuStreamWriteValue32(s, CUdeviceptr(d), 0, 0));
  TRY(cudaFreeAsync(pooled(s), s));
  SHOW(cudaGraphLaunch(instantiated(captured(s, [] { store<<<1, 1, 0, s>>>(nullptr); })), s));
}
