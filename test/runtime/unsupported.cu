// What cucc cannot do is declared, and returns "not supported".
// RUN: %cucc -rdc=true %s -lcuda -o %t && %t | FileCheck %s
#include <cstdio>
#include <cuda.h>

__global__ void changeGraphs(cudaGraphExec_t graph) {
  printf("%d %d %d\n", cudaGetCurrentGraphExec() == nullptr,
         cudaGraphKernelNodeSetEnabled(nullptr, true), cudaGraphLaunch(graph, nullptr));
}

int main() {
  cudaExternalMemory_t memory;
  cudaExternalMemoryHandleDesc file = {cudaExternalMemoryHandleTypeOpaqueFd};
  printf("%d ", cudaImportExternalMemory(&memory, &file));
  printf("%d %d\n", cudaGetLastError(), cudaWaitExternalSemaphoresAsync(nullptr, nullptr, 0));
  // CHECK: 801 801 801

  cuInit(0);
  CUdevResource resource;
  CUmulticastObjectProp group = {};
  size_t granularity;
  printf("%d %d\n", cuDeviceGetDevResource(0, &resource, CU_DEV_RESOURCE_TYPE_SM),
         cuMulticastGetGranularity(&granularity, &group, CU_MULTICAST_GRANULARITY_MINIMUM));
  // CHECK-NEXT: 801 801

  cudaGraph_t graph;
  cudaGraphExec_t executable;
  cudaGraphCreate(&graph, 0);
  cudaGraphInstantiate(&executable, graph);
  changeGraphs<<<1, 1>>>(executable);
  cudaDeviceSynchronize();
  // CHECK-NEXT: 1 801 801
}
