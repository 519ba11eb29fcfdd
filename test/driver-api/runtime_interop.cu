// The runtime and driver APIs share one context and its memory, streams, events and kernels.
// RUN: %check-case -lcuda
#include <cstdio>
#include <cuda.h>

static const char *name(cudaError_t e) { return cudaGetErrorName(e); }
static const char *name(CUresult r) {
  const char *text = "?";
  cuGetErrorName(r, &text);
  return text;
}
#define SHOW(call) printf("%-74s %s\n", #call, name(call))

__global__ void add(unsigned *data, unsigned amount) { data[threadIdx.x] += amount; }

int main() {
  unsigned *from_runtime, host[4];
  cudaMalloc(&from_runtime, 1000);
  CUcontext current = nullptr, primary = nullptr;
  SHOW(cuCtxGetCurrent(&current));
  SHOW(cuDevicePrimaryCtxRetain(&primary, 0));
  printf("the runtime made the primary context current: %d\n", current && current == primary);

  CUdeviceptr base = 0, from_driver, inside = (CUdeviceptr)(from_runtime + 10);
  size_t size = 0;
  unsigned type = 0;
  SHOW(cuMemGetAddressRange(&base, &size, inside));
  printf("offset=%d size=%zu\n", int(inside - base), size);
  SHOW(cuPointerGetAttribute(&type, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, inside));
  printf("memory type: %u\n", type);

  CUstream stream;
  cudaEvent_t event;
  cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING);
  cudaEventCreate(&event);
  SHOW(cuMemAlloc(&from_driver, sizeof host));
  SHOW(cuMemsetD32Async(from_driver, 0x11223300, 4, stream));
  SHOW(cuMemsetD16Async(from_driver + 6, 0xabcd, 2, stream));
  add<<<1, 4, 0, stream>>>((unsigned *)from_driver, 1);

  cudaFunction_t function;
  unsigned amount = 0x10;
  void *args[] = {&from_driver, &amount};
  SHOW(cudaGetFuncBySymbol(&function, (void *)add));
  SHOW(cuLaunchKernel(function, 1, 1, 1, 2, 1, 1, 0, stream, args, nullptr));
  SHOW(cuEventRecord(event, stream));
  SHOW(cudaEventSynchronize(event));
  SHOW(cuMemcpyDtoD(base, from_driver, sizeof host));
  SHOW(cudaMemcpy(host, from_runtime, sizeof host, cudaMemcpyDefault));
  printf("values: %08x %08x %08x %08x\n", host[0], host[1], host[2], host[3]);

  puts("driver errors stay out of the runtime's last error");
  SHOW(cuMemsetD32(from_driver + 1, 0, 1));
  SHOW(cuLaunchKernel(function, 1, 1, 1, 2048, 1, 1, 0, stream, args, nullptr));
  SHOW(cudaGetLastError());

  SHOW(cudaFree((void *)from_driver));
  SHOW(cuMemFree(base));
  SHOW(cuMemFree(base));
  SHOW(cudaStreamDestroy(stream));
  return 0;
}
