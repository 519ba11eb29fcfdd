// A module's static variables and kernels are found by nvcc's names, and the host's writes count.
// RUN: cucc -ptx %s -o %t.ptx && cucc -x c++ %s -lcuda -o %t && %t %t.ptx | FileCheck %s
#ifdef __CUDACC__
static __constant__ int factor;
static __device__ int result;
static __global__ void scale(int x) { result = factor * x; }
void launch() { scale<<<1, 1>>>(0); }
#else
#include <cstdio>
#include <cuda.h>

int main(int, char **arguments) {
  CUcontext context;
  CUmodule module;
  CUfunction scale = nullptr;
  CUdeviceptr factor = 0, result = 0;
  cuInit(0);
  cuDevicePrimaryCtxRetain(&context, 0);
  cuCtxSetCurrent(context);
  cuModuleLoad(&module, arguments[1]);
  cuModuleGetFunction(&scale, module, "_Z5scalei");
  cuModuleGetGlobal(&factor, nullptr, module, "factor");
  cuModuleGetGlobal(&result, nullptr, module, "result");
  int value = 6, x = 7;
  void *parameters[] = {&x};
  cuMemcpyHtoD(factor, &value, sizeof value);
  cuLaunchKernel(scale, 1, 1, 1, 1, 1, 1, 0, nullptr, parameters, nullptr);
  cuMemcpyDtoH(&value, result, sizeof value);
  // CHECK: 42
  printf("%d\n", value);
}
#endif
