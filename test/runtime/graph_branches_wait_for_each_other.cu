// Two independent kernel nodes of a graph, of which the first waits for the second, as they can on two streams.
// RUN: %check-case
#include "case.h"

static const char *wait() { return cudaGetErrorName(cudaDeviceSynchronize()); }

__global__ void take_turn(volatile int *turn, int mine) {
  while (*turn != mine) {
  }
  *turn = mine + 1;
}

int main() {
  int *turn;
  check(cudaMallocManaged(&turn, sizeof *turn));
  *turn = 0;
  cudaGraph_t graph;
  cudaGraphCreate(&graph, 0);
  for (int mine : {1, 0}) {
    void *arguments[] = {&turn, &mine};
    cudaKernelNodeParams node = {(void *)take_turn, dim3(1), dim3(1), 0, arguments, nullptr};
    cudaGraphNode_t added;
    cudaGraphAddKernelNode(&added, graph, nullptr, 0, &node);
  }
  cudaGraphExec_t exec;
  cudaGraphInstantiate(&exec, graph, 0);
  cudaGraphLaunch(exec, 0);
  const char *status = wait();
  printf("%s, turn %d\n", status, *turn);
}
