// CUCC_TIMEOUT ends every kind of runaway kernel on both engines, and leaves other launches alone.
// RUN: cucc -lineinfo %s -o %t
// RUN: CUCC_TIMEOUT=0.3 CUCC_ENGINE=fibers %t 2>&1 | FileCheck %s --check-prefixes=CHECK,FIBERS
// RUN: CUCC_TIMEOUT=0.3 CUCC_ENGINE=simd %t 2>&1 | FileCheck %s
// RUN: CUCC_TIMEOUT=soon not %t 2>&1 | FileCheck %s --check-prefix=BAD
// BAD: CUCC_TIMEOUT is "soon", but must be a number of seconds
#include <cstdio>
#include <unistd.h>

__global__ void computes(unsigned *word) {
  for (unsigned x = threadIdx.x; x != 1000;)
    word[x % 2] = x = word[(x + 1) % 2] * 3;
}
// CHECK: kernel computes(unsigned int*), block ({{.*}}: still running after CUCC_TIMEOUT's 0.3 s
// FIBERS-SAME: timeout.cu:1{{[12]}}

__global__ void synchronises(unsigned *) {
  while (__syncthreads_or(threadIdx.x)) {
  }
}
// CHECK: kernel synchronises

__global__ void waits(unsigned *word) {
  while (!atomicAdd(word, 0)) {
  }
}
// CHECK: kernel waits

__global__ void idles(unsigned *word) {
  while (!*word) {
  }
}
// CHECK: kernel idles

__global__ void ends(unsigned *word) { word[threadIdx.x] = 0; }

cudaError_t loopInGraph() {
  cudaGraph_t graph;
  cudaGraphNode_t node;
  cudaGraphExec_t executable;
  cudaGraphNodeParams loop = {cudaGraphNodeTypeConditional};
  loop.conditional.type = cudaGraphCondTypeWhile;
  loop.conditional.size = 1;
  cudaGraphCreate(&graph, 0);
  cudaGraphConditionalHandleCreate(&loop.conditional.handle, graph, 1, cudaGraphCondAssignDefault);
  cudaGraphAddNode(&node, graph, nullptr, nullptr, 0, &loop);
  cudaGraphInstantiate(&executable, graph);
  cudaGraphLaunch(executable, 0);
  return cudaDeviceSynchronize();
}
// CHECK: a graph's while node is still running

int main() {
  unsigned *word, timedOut = 0;
  for (const auto kernel : {computes, synchronises, waits, idles}) {
    if (cudaMalloc(&word, 8))
      return 1;
    ends<<<1, 2>>>(word);
    kernel<<<4, 64>>>(word);
    timedOut += cudaDeviceSynchronize() == cudaErrorLaunchTimeout &&
                cudaFree(word) == cudaErrorLaunchTimeout;
    cudaDeviceReset();
  }
  timedOut += loopInGraph() == cudaErrorLaunchTimeout;
  cudaDeviceReset();
  cudaMalloc(&word, 8);
  ends<<<1, 1>>>(word);
  const int interrupted = usleep(400000);
  printf("%u timed out, %d, then %s\n", timedOut, interrupted,
         cudaGetErrorName(cudaDeviceSynchronize()));
  // CHECK: 5 timed out, 0, then cudaSuccess
}
