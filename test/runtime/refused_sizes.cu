// Pitches, sizes and streams that are easy to get wrong. The codes are those that a GPU returned.
// RUN: %cucc %s -o %t -lcuda && %t | FileCheck %s --match-full-lines
#include <cstdio>
#include <cuda.h>
#include <initializer_list>

__global__ void takesNineBytes(unsigned *, char) {}

int main() {
  char *from, *to;
  cudaMalloc(&from, 4096);
  cudaMalloc(&to, 4096);

  for (size_t rows : {1, 2})
    for (size_t pitch : {0, 10, 11})
      printf("%d ", cudaMemcpy2D(to, pitch, from, 11, 11, rows, cudaMemcpyDefault));
  puts("pitches");
  // CHECK: 0 1 0 12 12 0 pitches

  CUfunction function;
  cudaGetFuncBySymbol(&function, (void *)takesNineBytes);
  char parameters[16] = {};
  for (size_t bytes : {8, 9, 10, 16}) {
    void *extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, parameters, CU_LAUNCH_PARAM_BUFFER_SIZE,
                     &bytes, CU_LAUNCH_PARAM_END};
    printf("%d ", cuLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, nullptr, nullptr, extra));
  }
  puts("parameters");
  // CHECK-NEXT: 0 0 701 701 parameters

  cudaGraph_t graph;
  cudaGraphNode_t node;
  cudaGraphCreate(&graph, 0);
  printf("%d empty node\n",
         cudaGraphAddMemcpyNode1D(&node, graph, nullptr, 0, to, from, 0, cudaMemcpyDefault));
  // CHECK-NEXT: 1 empty node

  void *destination = to;
  const void *source = from;
  size_t bytes = 8, first = 0;
  cudaMemcpyAttributes attributes = {cudaMemcpySrcAccessOrderStream};
  printf("%d batch\n",
         cudaMemcpyBatchAsync(&destination, &source, &bytes, 1, &attributes, &first, 1, nullptr));
  // CHECK-NEXT: 1 batch

  void *managed, *mapped;
  cudaMallocManaged(&managed, 64);
  printf("%d managed\n", cudaHostGetDevicePointer(&mapped, managed, 0));
  // CHECK-NEXT: 1 managed
}
