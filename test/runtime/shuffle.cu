// CUCC_SCHEDULE=shuffle shows each kind of missing synchronisation, repeats with its seed, and lets
// the same program end when it is correct, however it waits.
// RUN: cucc %s -o %t
// RUN: CUCC_SCHEDULE=shuffle %t | tee %t.first | FileCheck %s
// RUN: CUCC_SCHEDULE=shuffle:0 %t | diff - %t.first
// RUN: CUCC_SCHEDULE=shuffle:7 %t | tee %t.other | FileCheck %s && not diff %t.first %t.other
// RUN: CUCC_SCHEDULE=shuffle:x not %t 2>&1 | FileCheck %s --check-prefix=BAD
// BAD: CUCC_SCHEDULE is "shuffle:x", but must be shuffle
#include <cstdio>

__global__ void produce(int *words) { words[0] = 1; }
__global__ void consume(int *words) { words[1] = words[0]; }
__global__ void await(volatile int *words) {
  while (!words[0]) {
  }
  words[1] = 1;
}
__global__ void passOn(int *words) {
  const int rank = blockIdx.x * blockDim.x + threadIdx.x;
  if (rank == 0)
    words[0] = 1;
  else if (rank == 32)
    words[1] = words[0];
}
__global__ void signIn(unsigned *order) {
  if (threadIdx.x % 32 == 0)
    *order = *order * 31 + blockIdx.x * 8 + threadIdx.x / 32;
}

int main() {
  int *words;
  cudaStream_t first, second;
  cudaEvent_t event;
  if (cudaMallocManaged(&words, 8))
    return 1;
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  cudaEventCreate(&event);
  const auto report = [&](const char *what) {
    printf("%s: %d\n", what, words[1]);
    cudaDeviceSynchronize();
    words[0] = words[1] = 0;
  };
  const auto inTwoStreams = [&](bool isOrdered) {
    produce<<<1, 1, 0, first>>>(words);
    cudaEventRecord(event, first);
    if (isOrdered)
      cudaStreamWaitEvent(second, event);
    consume<<<1, 1, 0, second>>>(words);
  };

  for (const bool isOrdered : {false, true}) {
    inTwoStreams(isOrdered);
    cudaDeviceSynchronize();
    report("streams");
    cudaGraph_t graph;
    cudaGraphExec_t exec;
    cudaGraphNode_t nodes[2];
    void *arguments[] = {&words};
    cudaKernelNodeParams kernel = {(void *)produce, 1, 1, 0, arguments, nullptr};
    cudaGraphCreate(&graph, 0);
    cudaGraphAddKernelNode(&nodes[0], graph, nullptr, 0, &kernel);
    kernel.func = (void *)consume;
    cudaGraphAddKernelNode(&nodes[1], graph, nodes, isOrdered, &kernel);
    cudaGraphInstantiate(&exec, graph);
    cudaGraphLaunch(exec, first);
    cudaStreamSynchronize(first);
    report("nodes");
  }
  // CHECK: streams: 0
  // CHECK-NEXT: nodes: 0
  // CHECK-NEXT: streams: 1
  // CHECK-NEXT: nodes: 1

  inTwoStreams(true);
  cudaStreamSynchronize(first);
  report("the wrong stream awaited"); // CHECK-NEXT: awaited: 0
  passOn<<<2, 32>>>(words);
  cudaDeviceSynchronize();
  report("blocks"); // CHECK-NEXT: blocks: 0
  passOn<<<1, 64>>>(words);
  cudaDeviceSynchronize();
  report("warps"); // CHECK-NEXT: warps: 0
  signIn<<<9, 256>>>((unsigned *)words + 1);
  cudaDeviceSynchronize();
  report("order"); // CHECK-NEXT: order

  inTwoStreams(true);
  while (cudaStreamQuery(second)) {
  }
  report("queried"); // CHECK-NEXT: queried: 1
  await<<<1, 1, 0, first>>>(words);
  produce<<<1, 1, 0, second>>>(words);
  while (!((volatile int *)words)[1]) {
  }
  report("polled"); // CHECK-NEXT: polled: 1
}
