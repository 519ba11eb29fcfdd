// A graph's memory keeps what a launch wrote, however late an earlier cudaFree takes effect.
// RUN: %cucc %s -o %t && %on-each-engine %t | FileCheck %s
#include "objects.h"

constexpr int kMiddle = 1 << 16;

__global__ void store(int *words) { words[kMiddle] = 7; }
__global__ void load(const int *words, int *result) { *result = words[kMiddle]; }
__global__ void awaitHost(volatile int *word) {
  while (!*word) {
  }
}

int main() {
  cudaStream_t a = newStream(), b = newStream();
  // With this many addresses in graphs, a free returns its pages to the system.
  size_t freeBytes, totalBytes;
  cudaMemGetInfo(&freeBytes, &totalBytes);
  for (int i = 0; i < 4; ++i) {
    const cudaGraph_t untouched = captured(a, [&] {
      void *memory;
      cudaMallocAsync(&memory, totalBytes / 8, a);
      cudaFreeAsync(memory, a);
    });
    cudaGraphLaunch(instantiated(untouched), a);
  }

  int *words, *onHost = pinnedInts();
  const cudaGraphExec_t graph = instantiated(captured(a, [&] {
    cudaMallocAsync(&words, 2 * kMiddle * sizeof(int), a);
    store<<<1, 1, 0, a>>>(words);
  }));
  cudaGraphLaunch(graph, a);
  cudaStreamSynchronize(a);
  awaitHost<<<1, 1, 0, b>>>(onHost);
  SHOW(cudaFree(words));           // CHECK: : 0
  SHOW(cudaGraphLaunch(graph, a)); // CHECK-NEXT: : 0
  cudaStreamSynchronize(a);
  onHost[0] = 1;
  cudaDeviceSynchronize();
  load<<<1, 1, 0, a>>>(words, onHost + 1);
  SHOW(cudaDeviceSynchronize()); // CHECK-NEXT: : 0
  printf("%d\n", onHost[1]);     // CHECK-NEXT: {{^}}7
}
