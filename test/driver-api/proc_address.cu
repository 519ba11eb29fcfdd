// cuGetProcAddress and the runtime's equivalent pick the entry point for the version asked for.
// RUN: %check-case -lcuda
#include <cstdio>
#include <cuda.h>

static const char *name(CUresult r) {
  const char *text = "?";
  cuGetErrorName(r, &text);
  return text;
}

static void *find(const char *symbol, int version, cuuint64_t flags = 0) {
  void *entry = nullptr;
  CUdriverProcAddressQueryResult status = CU_GET_PROC_ADDRESS_SUCCESS;
  CUresult r = cuGetProcAddress(symbol, &entry, version, flags, &status);
  printf("%-26s at %5d: %s status=%d found=%d\n", symbol, version, name(r), (int)status,
         entry != nullptr);
  return entry;
}

int main() {
  // Looking up works before cuInit.
  auto init = (CUresult (*)(unsigned))find("cuInit", 12000);
  printf("init: %s\n", name(init(0)));
  find("cuNoSuchFunction", 12000);
  find("cuMemAlloc_v2", 12000);
  find("cuMemAllocAsync", 11000);
  find("cuMemAllocAsync", 11020);
  void *legacy = find("cuStreamQuery", 12000, CU_GET_PROC_ADDRESS_LEGACY_STREAM);
  void *per_thread = find("cuStreamQuery", 12000, CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM);
  printf("the per-thread variant differs: %d\n", legacy != per_thread);

  // The same name has three parameters at 11.0 and four at 13.0.
  auto create3 = (CUresult (*)(CUcontext *, unsigned, CUdevice))find("cuCtxCreate", 11000);
  auto create4 = (decltype(&cuCtxCreate))find("cuCtxCreate", 13000);
  CUcontext context;
  printf("three-parameter create: %s\n", name(create3(&context, 0, 0)));
  cuCtxDestroy(context);
  printf("four-parameter create: %s\n", name(create4(&context, nullptr, 0, 0)));

  auto allocate = (decltype(&cuMemAlloc))find("cuMemAlloc", 12000);
  void *fill = nullptr;
  cudaError_t e = cudaGetDriverEntryPointByVersion("cuMemsetD32", &fill, 12000, cudaEnableDefault);
  printf("runtime lookup: %s\n", cudaGetErrorName(e));
  CUdeviceptr p;
  int value = 0;
  printf("allocate: %s\n", name(allocate(&p, 4)));
  printf("fill: %s\n", name(((decltype(&cuMemsetD32))fill)(p, 4242, 1)));
  cuMemcpyDtoH(&value, p, 4);
  printf("value: %d\n", value);
  return 0;
}
