// A CUfunction and a CUmodule belong to one context, whichever is current. An attribute that is set
// through a CUfunction applies to its context, and one set through the kernel to the whole device.
// RUN: %cucc %s -lcuda -o %t && %on-each-engine %t | diff - %S/functions_of_contexts.expected
#include <cstdio>
#include <cuda.h>

constexpr auto kLimit = CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES;

__device__ int total = 1;
__global__ void add(int amount) { total += amount; }

struct Side {
  CUcontext context;
  CUstream stream;
  CUfunction function;

  Side() {
    cuCtxCreate(&context, nullptr, 0, 0);
    cuStreamCreate(&stream, 0);
    cudaGetFuncBySymbol(&function, reinterpret_cast<void *>(add));
  }

  void print() const {
    int value = 0, limit = 0;
    cuCtxPushCurrent(context);
    cudaDeviceSynchronize();
    cudaMemcpyFromSymbol(&value, total, sizeof value);
    cuCtxPopCurrent(nullptr);
    cuFuncGetAttribute(&limit, kLimit, function);
    printf("  total %d, limit %d\n", value, limit);
  }
};

int main() {
  cuInit(0);
  const Side first, second;
  const auto show = [&](const char *step, int result) {
    printf("%s: %d\n", step, result);
    first.print();
    second.print();
  };
  int amount = 10;
  void *arguments[] = {&amount};
  const auto launch = [&](const Side &owner, const Side &target, unsigned sharedBytes) {
    return cuLaunchKernel(owner.function, 1, 1, 1, 1, 1, 1, sharedBytes, target.stream, arguments,
                          nullptr);
  };
  show("the handles are equal", first.function == second.function);
  show("launch in another context", launch(first, second, 0));

  CUgraph graph;
  CUgraphNode node;
  CUgraphExec executable;
  CUDA_KERNEL_NODE_PARAMS params = {first.function, 1, 1, 1, 1, 1, 1, 0, arguments};
  cuGraphCreate(&graph, 0);
  cuGraphAddKernelNode(&node, graph, nullptr, 0, &params);
  cuGraphKernelNodeGetParams(node, &params);
  cuGraphInstantiate(&executable, graph, 0);
  cuGraphLaunch(executable, first.stream);
  show("the node has the first's function", params.func == first.function);

  CUmodule module;
  CUdeviceptr address;
  cuFuncGetModule(&module, first.function);
  cuModuleGetGlobal(&address, nullptr, module, "total");
  cuMemsetD32Async(address, 77, 1, first.stream);
  show("set through the module", cuStreamSynchronize(first.stream));

  show("raise the first's limit", cuFuncSetAttribute(first.function, kLimit, 60000));
  show("launch above the second's limit", launch(second, second, 60000));
  show("raise the device's limit",
       cudaFuncSetAttribute(add, cudaFuncAttributeMaxDynamicSharedMemorySize, 50000));
  show("launch within it", launch(second, second, 50000));
}
