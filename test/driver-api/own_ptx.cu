// What -ptx and -cubin write loads as a module, vectorises, and gives the native build's results.
// A faulty module's log has the line.
// RUN: %cucc -cubin %s -o %t.cubin && %cucc %s -lcuda -o %t
// RUN: %on-each-engine %t %t.cubin | FileCheck %s
// CHECK: kernels: 1, owner: 1
// CHECK-NEXT: same results: 1
// CHECK-NEXT: line 4: error: unsupported instruction 'frobnicate'
// CHECK-NEXT: missing file: CUDA_ERROR_FILE_NOT_FOUND
// CHECK-NEXT: machine code: CUDA_ERROR_NO_BINARY_FOR_GPU
// CHECK-NEXT: unloaded: CUDA_ERROR_INVALID_HANDLE
#include "case.h"

#include <cuda.h>

struct Weights {
  float each[5];
  short count;
};

__device__ int twice(int x) { return 2 * x; }
__device__ int square(int x) { return x * x; }
__device__ int (*steps[])(int) = {twice, square};
__constant__ double scale = 1.5;

extern "C" __global__ void mix(Weights weights, int *out) {
  __shared__ float tile[64];
  extern __shared__ int dynamic[];
  int t = threadIdx.x;
  tile[t] = expf(weights.each[t % weights.count]) * scale;
  // These remain calls to the runtime.
  tile[t] += pow(t, 0.7) + sinf(t * 1e9f) + jn(2, t * 0.5) + __dmul_ru(t, 0.1);
  dynamic[t] = steps[t % 2](t);
  __syncthreads();
  out[blockIdx.x * 64 + t] = int(100 * tile[63 - t]) + __shfl_xor_sync(~0u, dynamic[t ^ 40], 3);
}

static const char *name(CUresult result) {
  const char *text = "";
  cuGetErrorName(result, &text);
  return text;
}

int main(int, char **argv) {
  Weights weights = {{0.5f, 1, -2, 3, 0.25f}, 5};
  Buffer<int> native(128), loaded(128);
  mix<<<2, 64, 256>>>(weights, native.p);

  CUmodule module, owner;
  CUfunction kernel;
  unsigned count = 0;
  cuModuleLoad(&module, argv[1]);
  cuModuleGetFunctionCount(&count, module);
  cuModuleEnumerateFunctions(&kernel, 1, module);
  cuFuncGetModule(&owner, kernel);
  printf("kernels: %u, owner: %d\n", count, owner == module);
  void *arguments[] = {&weights, &loaded.p};
  cuLaunchKernel(kernel, 2, 1, 1, 64, 1, 1, 256, nullptr, arguments, nullptr);
  printf("same results: %d\n", native.get() == loaded.get() && native.get()[1] != 0);

  char log[200];
  CUjit_option options[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  void *values[] = {log, (void *)sizeof log};
  cuModuleLoadDataEx(&owner, ".version 7.0\n.entry k() {\n\n frobnicate;\n}", 2, options, values);
  printf("%s\n", log);
  printf("missing file: %s\n", name(cuModuleLoad(&owner, "no such file")));
  printf("machine code: %s\n", name(cuModuleLoadData(&owner, "\177ELF")));
  cuModuleUnload(module);
  printf("unloaded: %s\n", name(cuModuleGetFunction(&kernel, module, "mix")));
}
