// Explicit graphs run in dependency order, and an executable graph is a snapshot until updated.
// RUN: %check-case
#include <cstdio>

#define SHOW(call) printf("%-62s %s\n", #call, cudaGetErrorName(call))

__global__ void append_digit(int *values, int digit) {
  values[threadIdx.x] = values[threadIdx.x] * 10 + digit;
}

static int *host, seen_by_host_node;
static void CUDART_CB observe(void *) { seen_by_host_node = host[0]; }

static void launch(const char *what, cudaGraphExec_t exec) {
  cudaGraphLaunch(exec, 0);
  cudaStreamSynchronize(0);
  printf("%s: %d %d host node saw %d\n", what, host[0], host[1], seen_by_host_node);
}

int main() {
  int *dev, digit;
  cudaMalloc(&dev, 2 * sizeof(int));
  cudaMallocHost(&host, 2 * sizeof(int));
  cudaGraph_t graph;
  cudaGraphExec_t exec, unused;
  cudaGraphCreate(&graph, 0);

  // Nodes are added in the reverse of the order in which they must run.
  cudaGraphNode_t fill, first, second, copy, report, extra;
  cudaHostNodeParams host_params = {observe, nullptr};
  cudaGraphAddHostNode(&report, graph, nullptr, 0, &host_params);
  cudaGraphAddMemcpyNode1D(&copy, graph, nullptr, 0, host, dev, 8, cudaMemcpyDeviceToHost);
  void *args[] = {&dev, &digit};
  cudaKernelNodeParams kernel = {(void *)append_digit, dim3(1), dim3(2), 0, args, nullptr};
  digit = 2;
  cudaGraphAddKernelNode(&second, graph, nullptr, 0, &kernel);
  digit = 1;
  cudaGraphAddKernelNode(&first, graph, nullptr, 0, &kernel);
  cudaMemsetParams memset_params = {dev, 0, 900, 4, 2, 1}; // two 4-byte elements set to 900
  cudaGraphAddMemsetNode(&fill, graph, nullptr, 0, &memset_params);
  cudaGraphNode_t chain[] = {fill, first, second, copy, report};
  SHOW(cudaGraphAddDependencies(graph, chain, chain + 1, nullptr, 4));
  SHOW(cudaGraphAddDependencies(graph, chain, chain + 1, nullptr, 1));
  for (cudaGraphNode_t node : chain) {
    cudaGraphNodeType type;
    cudaGraphNodeGetType(node, &type);
    printf("node type %d\n", (int)type);
  }
  SHOW(cudaGraphInstantiate(&exec, graph));
  launch("as built", exec);

  digit = 5;
  SHOW(cudaGraphKernelNodeSetParams(first, &kernel));
  launch("graph edited only", exec);
  cudaGraphExecUpdateResultInfo info;
  SHOW(cudaGraphExecUpdate(exec, graph, &info));
  launch("updated", exec);

  digit = 7;
  kernel.blockDim = dim3(1);
  SHOW(cudaGraphExecKernelNodeSetParams(exec, second, &kernel));
  launch("second kernel narrowed", exec);
  SHOW(cudaGraphNodeSetEnabled(exec, first, 0));
  launch("first kernel disabled", exec);

  cudaGraphAddKernelNode(&extra, graph, &report, 1, &kernel);
  SHOW(cudaGraphExecUpdate(exec, graph, &info));
  printf("topology changed: %d\n", info.result == cudaGraphExecUpdateErrorTopologyChanged);
  launch("after the refused update", exec);
  SHOW(cudaGraphAddDependencies(graph, &extra, &fill, nullptr, 1));
  SHOW(cudaGraphInstantiate(&unused, graph));
  return 0;
}
