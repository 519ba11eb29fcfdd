// The driver's entry points with the signatures that CUDA 11 and 12 gave them.
// RUN: %cucc -lcuda %s -o %t && %t | diff - %S/older_entry_points.expected
#include <cstdio>
#include <cuda.h>
#include <cudaTypedefs.h>

template <class Function> Function find(const char *name, int version) {
  void *function = nullptr;
  cuGetProcAddress(name, &function, version, CU_GET_PROC_ADDRESS_DEFAULT, nullptr);
  return reinterpret_cast<Function>(function);
}
#define OLD(name, version) find<PFN_##name##_v##version>(#name, version)
#define SHOW(call) printf("%d from line %d\n", int(call), ++line)

__global__ void add(int *to, int amount) { *to += amount; }

int main() {
  int line = 0, *sum, amount = 3;
  cudaMallocManaged(&sum, 8);
  sum[0] = sum[1] = 0;
  CUstream stream;
  cuStreamCreate(&stream, 0);
  SHOW(OLD(cuMemAdvise, 8000)(CUdeviceptr(sum), 4, CU_MEM_ADVISE_SET_PREFERRED_LOCATION,
                              CU_DEVICE_CPU));
  SHOW(OLD(cuMemPrefetchAsync, 8000)(CUdeviceptr(sum), 4, 0, stream));
  int preferred = 7;
  cuMemRangeGetAttribute(&preferred, 4, CU_MEM_RANGE_ATTRIBUTE_PREFERRED_LOCATION, CUdeviceptr(sum),
                         4);
  printf("preferred %d\n", preferred);

  CUgraph graph;
  cuGraphCreate(&graph, 0);
  void *arguments[] = {&sum, &amount};
  CUDA_KERNEL_NODE_PARAMS_v1 kernel = {nullptr, 1, 1, 1, 1, 1, 1, 0, arguments, nullptr};
  cudaGetFuncBySymbol(&kernel.func, (void *)add);
  CUgraphNode first, second, empty, from[2], to[2];
  SHOW(OLD(cuGraphAddKernelNode, 10000)(&first, graph, nullptr, 0, &kernel));
  SHOW(OLD(cuGraphAddKernelNode, 10000)(&second, graph, nullptr, 0, &kernel));
  CUgraphNodeParams nothing = {CU_GRAPH_NODE_TYPE_EMPTY};
  SHOW(OLD(cuGraphAddNode, 12020)(&empty, graph, &second, 1, &nothing));
  SHOW(OLD(cuGraphAddDependencies, 10000)(graph, &first, &second, 1));
  SHOW(OLD(cuGraphRemoveDependencies, 10000)(graph, &second, &empty, 1));
  size_t count = 2;
  SHOW(OLD(cuGraphGetEdges, 10000)(graph, from, to, &count));
  printf("%zu edge: %d %d\n", count, from[0] == first, to[0] == second);
  SHOW(OLD(cuGraphNodeGetDependencies, 10000)(second, to, &count));
  SHOW(OLD(cuGraphNodeGetDependentNodes, 10000)(first, from, &count));
  printf("neighbours: %d %d\n", to[0] == first, from[0] == second);
  amount = 10;
  SHOW(OLD(cuGraphKernelNodeSetParams, 10000)(second, &kernel));
  CUDA_KERNEL_NODE_PARAMS_v1 read[2] = {{}, {kernel.func}};
  SHOW(OLD(cuGraphKernelNodeGetParams, 10000)(second, read));
  printf("read %d %d\n", *(int *)read[0].kernelParams[1], read[1].func == kernel.func);

  CUgraphExec executable;
  char log[8] = "";
  SHOW((find<CUresult (*)(CUgraphExec *, CUgraph, CUgraphNode *, char *, size_t)>(
      "cuGraphInstantiate", 11000))(&executable, graph, nullptr, log, sizeof log));
  CUgraphExecUpdateResult updated = CU_GRAPH_EXEC_UPDATE_ERROR;
  SHOW(OLD(cuGraphExecUpdate, 10020)(executable, graph, from, &updated));
  amount = 200;
  SHOW(OLD(cuGraphExecKernelNodeSetParams, 10010)(executable, first, &kernel));
  cuGraphLaunch(executable, stream);
  CUdeviceptr target = CUdeviceptr(sum + 1), source = CUdeviceptr(sum);
  size_t bytes = 4, start = 0, failed = 0;
  CUmemcpyAttributes inOrder = {CU_MEMCPY_SRC_ACCESS_ORDER_STREAM};
  SHOW(OLD(cuMemcpyBatchAsync, 12080)(&target, &source, &bytes, 1, &inOrder, &start, 1, &failed,
                                      stream));
  cuStreamSynchronize(stream);
  printf("updated %d, sum %d %d\n", updated, sum[0], sum[1]);

  cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_GLOBAL);
  add<<<1, 1, 0, stream>>>(sum, 1);
  CUstreamCaptureStatus status;
  const CUgraphNode *last;
  SHOW(OLD(cuStreamGetCaptureInfo, 10010)(stream, &status, nullptr));
  SHOW(OLD(cuStreamGetCaptureInfo, 11030)(stream, &status, nullptr, &graph, &last, &count));
  printf("status %d, after %zu\n", status, count);
  SHOW(OLD(cuStreamUpdateCaptureDependencies, 11030)(stream, nullptr, 0,
                                                     CU_STREAM_SET_CAPTURE_DEPENDENCIES));
  SHOW(OLD(cuStreamGetCaptureInfo, 11030)(stream, &status, nullptr, &graph, &last, &count));
  printf("after %zu\n", count);
}
