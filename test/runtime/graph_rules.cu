// The rules for graphs with memory and conditional nodes, the reuse of their memory, and batches of hints.
// RUN: %cucc %s -o %t && CUCC_DEVICE_MEMORY=8M %t | FileCheck %s
#include "calls.h"

__global__ void mark(int *word) { *word = 1; }

static uint64_t reserved() {
  uint64_t bytes;
  cudaDeviceGetGraphMemAttribute(0, cudaGraphMemAttrReservedMemCurrent, &bytes);
  return bytes >> 20;
}

int main() {
  cudaStream_t stream;
  cudaGraph_t graph, other;
  cudaGraphExec_t exec, second;
  cudaGraphNode_t node;
  int *memory;
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  for (int i = 0; i < 10; ++i) {
    cudaMallocAsync(&memory, 3 << 20, stream);
    mark<<<1, 1, 0, stream>>>(memory);
    cudaFreeAsync(memory, stream);
  }
  cudaStreamEndCapture(stream, &graph);
  CALL(cudaGetLastError()); // CHECK: cudaSuccess
  cudaGraphCreate(&other, 0);
  cudaGraphInstantiate(&exec, graph);
  CALL(cudaGraphInstantiate(&second, graph));                  // CHECK-NEXT: cudaErrorNotSupported
  CALL(cudaGraphAddChildGraphNode(&node, other, 0, 0, graph)); // CHECK-NEXT: cudaErrorNotSupported
  CALL(cudaGraphAddMemFreeNode(&node, graph, 0, 0, memory));   // CHECK-NEXT: cudaErrorInvalidValue

  const uint64_t before = reserved();
  cudaGraphLaunch(exec, stream);
  CALL(cudaGraphLaunch(exec, stream)); // CHECK-NEXT: cudaSuccess
  cudaStreamSynchronize(stream);
  const uint64_t launched = reserved();
  cudaDeviceGraphMemTrim(0);
  printf("%zu, %zu, %zu MiB\n", before, launched, reserved()); // CHECK-NEXT: 0, 3, 0 MiB

  cudaGraphConditionalHandle unused;
  cudaGraphConditionalHandleCreate(&unused, other);
  CALL(cudaGraphInstantiate(&second, other)); // CHECK-NEXT: cudaErrorInvalidValue

  void *ranges[2];
  size_t bytes[] = {4, 4}, firstRanges[] = {0, 1};
  cudaMemLocation places[] = {{cudaMemLocationTypeDevice, 0}, {cudaMemLocationTypeHost, 0}};
  for (void *&range : ranges)
    cudaMallocManaged(&range, 4);
  cudaMemPrefetchBatchAsync(ranges, bytes, 2, places, firstRanges, 2, 0, stream);
  for (void *range : ranges) {
    int last;
    cudaMemRangeGetAttribute(&last, 4, cudaMemRangeAttributeLastPrefetchLocation, range, 4);
    printf("at %d\n", last);
  }
  // CHECK-NEXT: at 0
  // CHECK-NEXT: at -1
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  CALL(cudaMemPrefetchAsync(ranges[0], 4, places[0], 0, stream)); // CHECK-NEXT: CaptureUnsupported
}
