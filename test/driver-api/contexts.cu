// Initialisation, the per-thread context stack and the primary context, with their errors.
// RUN: %check-case -lcuda
#include <cstdio>
#include <cuda.h>
#include <thread>

static const char *name(CUresult r) {
  const char *text = "?";
  cuGetErrorName(r, &text);
  return text;
}
#define SHOW(call) printf("%-48s %s\n", #call, name(call))

static CUcontext a, b, primary;

static const char *label(CUcontext c) {
  return !c ? "none" : c == primary ? "primary" : c == b ? "b" : c == a ? "a" : "unknown";
}

static void current() {
  CUcontext c = nullptr;
  cuCtxGetCurrent(&c);
  printf("  current: %s\n", label(c));
}

static void primary_state() {
  unsigned flags;
  int active = -1;
  cuDevicePrimaryCtxGetState(0, &flags, &active);
  printf("  primary active: %d\n", active);
}

int main() {
  CUdevice device;
  CUdeviceptr p;
  CUcontext popped, again;
  int count;
  SHOW(cuDeviceGetCount(&count));
  SHOW(cuMemAlloc(&p, 16));
  SHOW(cuInit(1));
  SHOW(cuInit(0));
  SHOW(cuDeviceGet(&device, 99));
  SHOW(cuDeviceGet(&device, 0));
  SHOW(cuMemAlloc(&p, 16));
  SHOW(cuCtxSynchronize());
  SHOW(cuCtxPopCurrent(&popped));

  SHOW(cuCtxCreate(&a, nullptr, 0, device));
  SHOW(cuCtxCreate(&b, nullptr, 0, device));
  current();
  std::thread([] {
    CUdeviceptr q;
    puts("second thread");
    current();
    SHOW(cuMemAlloc(&q, 16));
    SHOW(cuCtxSetCurrent(a));
    SHOW(cuMemAlloc(&q, 16));
  }).join();
  puts("main thread");
  SHOW(cuCtxPopCurrent(&popped));
  printf("  popped: %s\n", label(popped));
  current();
  SHOW(cuMemAlloc(&p, 0));
  SHOW(cuCtxPushCurrent(b));
  SHOW(cuCtxDestroy(b));
  current();
  SHOW(cuCtxDestroy(a));
  current();

  primary_state();
  SHOW(cuDevicePrimaryCtxRetain(&primary, device));
  SHOW(cuDevicePrimaryCtxRetain(&again, device));
  printf("  same handle: %d\n", primary == again);
  current();
  SHOW(cuCtxSetCurrent(primary));
  SHOW(cuDevicePrimaryCtxRelease(device));
  primary_state();
  SHOW(cuMemAlloc(&p, 16));
  SHOW(cuDevicePrimaryCtxRelease(device));
  primary_state();
  SHOW(cuMemAlloc(&p, 16));
  SHOW(cuDevicePrimaryCtxRelease(device));
  return 0;
}
