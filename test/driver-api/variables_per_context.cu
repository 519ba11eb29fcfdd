// Each context has its own __device__ and __constant__ variables, which end with it. All contexts
// share the __managed__ ones, which outlive them.
// RUN: %cucc %s -lcuda -o %t && %on-each-engine %t | FileCheck %s
// RUN: %cucc --via-source %s -lcuda -o %t && %t | FileCheck %s
// CHECK: first: counter 15, own 1, launches 1, cudaSuccess
// CHECK-NEXT: second: counter 105, own 1, launches 2, cudaSuccess
// CHECK-NEXT: into the first: counter 105, own 1, launches 3, cudaSuccess
// CHECK-NEXT: first: counter 35, own 1, launches 4, cudaSuccess
// CHECK-NEXT: the first's end: counter 6, own 1, launches 5, cudaSuccess
// CHECK-NEXT: second: counter 205, own 1, launches 6, cudaSuccess
// CHECK-NEXT: all have ended: counter 6, own 1, launches 7, cudaSuccess
#include <cstdio>
#include <cuda.h>

__device__ int counter = 5;
__device__ int *pointer = &counter;
__constant__ int step = 1;
__managed__ int launches;

__global__ void advance() {
  *pointer += step;
  ++launches;
}

void run(const char *name, CUcontext context, int newStep = 0, cudaStream_t stream = nullptr) {
  cuCtxSetCurrent(context);
  if (newStep)
    cudaMemcpyToSymbol(step, &newStep, sizeof newStep);
  advance<<<1, 1, 0, stream>>>();
  cudaStreamSynchronize(stream);
  int value = 0;
  cudaMemcpyFromSymbol(&value, counter, sizeof value);
  void *address;
  cudaGetSymbolAddress(&address, counter);
  CUcontext owner;
  cuPointerGetAttribute(&owner, CU_POINTER_ATTRIBUTE_CONTEXT, CUdeviceptr(address));
  printf("%s: counter %d, own %d, launches %d, %s\n", name, value, owner == context, launches,
         cudaGetErrorName(cudaGetLastError()));
}

CUcontext create() {
  CUcontext context;
  cuCtxCreate(&context, nullptr, 0, 0);
  return context;
}

int main() {
  cuInit(0);
  const CUcontext first = create();
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  run("first", first, 10);
  const CUcontext second = create();
  run("second", second, 100);
  run("second, launching into the first", second, 0, stream);
  run("first", first);
  cuCtxDestroy(first);
  const CUcontext third = create();
  run("third, after the first's end", third);
  run("second", second);
  cuCtxDestroy(second);
  cuCtxDestroy(third);
  run("fourth, after all have ended", create());
}
