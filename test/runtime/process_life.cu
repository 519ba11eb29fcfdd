// Static destructors may use CUDA, exit does not wait for a kernel, and stale handles are errors.
// RUN: %cucc %s -o %t && %on-each-engine %t | FileCheck %s
#include "calls.h"

__global__ void answer(int *out) { *out = 42; }
__global__ void forever(int *flag) {
  while (atomicAdd(flag, 0) == 0) {
  }
}

static struct Last {
  ~Last() {
    answer<<<1, 1, 0, stream>>>(out);
    const cudaError_t status = cudaStreamSynchronize(stream);
    printf("at exit: %d %s\n", *out, name(status));
  }
  cudaStream_t stream;
  int *out;
} last;

int main() {
  cudaStream_t stale;
  cudaEvent_t event;
  cudaStreamCreate(&stale);
  cudaStreamDestroy(stale);
  cudaStreamCreateWithFlags(&last.stream, cudaStreamNonBlocking);
  cudaEventCreate(&event);
  // CHECK-COUNT-3: cudaErrorInvalidResourceHandle
  CALL(cudaStreamSynchronize(stale));
  CALL(cudaStreamQuery((cudaStream_t)event));
  CALL(cudaEventRecord((cudaEvent_t)&event));

  cudaMallocManaged(&last.out, 2 * sizeof(int));
  last.out[1] = 0;
  forever<<<1, 1>>>(last.out + 1);
  // CHECK: at exit: 42 cudaSuccess
}
