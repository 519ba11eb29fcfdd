// Some calls need no current context, because their object has one or belongs to none. Others are
// refused because of the context or the library that their object belongs to.
// RUN: %check-case -lcuda
#include <cstdio>
#include <cuda.h>
#include <initializer_list>

#define SHOW(...) printf("%s: %d\n", #__VA_ARGS__, int((__VA_ARGS__)))

const char kPtx[] = R"(.version 8.0
.target sm_80
.address_size 64
.visible .global .u32 count = 3;
.visible .entry add() { red.global.add.u32 [count], 1; ret; })";

int main() {
  CUcontext context, primary;
  CUlibrary library;
  CUkernel kernel;
  CUmodule module;
  CUfunction function;
  CUstream stream;
  CUevent first, second;
  cuInit(0);
  cuLibraryLoadData(&library, kPtx, nullptr, nullptr, 0, nullptr, nullptr, 0);
  cuLibraryGetKernel(&kernel, library, "add");
  SHOW(cuCtxCreate(&context, nullptr, CU_CTX_SCHED_SPIN | CU_CTX_SCHED_YIELD, 0));
  SHOW(cuCtxCreate(&context, nullptr, CU_CTX_SCHED_YIELD, 0));
  unsigned flags;
  SHOW(cudaGetDeviceFlags(&flags), flags);
  SHOW(cuLibraryGetModule(&module, library));
  SHOW(cuModuleUnload(module));
  SHOW(cuKernelGetFunction(&function, kernel));
  cuStreamCreate(&stream, 0);
  cuEventCreate(&first, 0);
  cuEventRecord(first, stream);
  cuCtxPopCurrent(nullptr);

  const char *name;
  int threads;
  CUgraph graph;
  CUgraphNode node;
  SHOW(cuKernelGetName(&name, kernel));
  SHOW(cuFuncGetName(&name, function));
  SHOW(cuFuncGetAttribute(&threads, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, function));
  SHOW(cuKernelGetAttribute(&threads, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, kernel, 0));
  int isActive;
  SHOW(cuDevicePrimaryCtxGetState(0, &flags, &isActive), isActive);
  SHOW(cuGraphCreate(&graph, 0));
  SHOW(cuGraphAddEmptyNode(&node, graph, nullptr, 0));
  SHOW(cuLaunchCooperativeKernel(function, 1, 1, 1, 5, 1, 1, 0, stream, nullptr));
  SHOW(cuStreamSynchronize(stream));

  cuDevicePrimaryCtxRetain(&primary, 0);
  cuCtxSetCurrent(primary);
  SHOW(cuCtxGetFlags(&flags), flags);
  cuEventCreate(&second, 0);
  cuEventRecord(second, nullptr);
  cuEventSynchronize(second);
  float time;
  SHOW(cuEventElapsedTime(&time, first, second));

  for (CUcontext each : {context, primary}) {
    CUdeviceptr address;
    unsigned count = 0;
    cuCtxSetCurrent(each);
    cuLibraryGetGlobal(&address, nullptr, library, "count");
    SHOW(cuMemcpyDtoH(&count, address, sizeof count), count);
  }
  SHOW(cuLibraryUnload(library));
}
