// Programs built with CUDA 11 or 12 ask a newer driver for the entry points of their own version.
// RUN: %cucc -lcuda %s -o %t && %t | diff - %S/proc_address_versions.expected
#include <cstdio>
#include <cuda.h>
#include <dlfcn.h>

int main() {
  cuInit(0);
  for (const char *name : {"cuMemAdvise", "cuMemPrefetchAsync", "cuStreamGetCaptureInfo",
                           "cuGraphGetEdges", "cuGraphAddDependencies", "cuGraphInstantiate"}) {
    void *function = nullptr;
    CUdriverProcAddressQueryResult found;
    CUresult result = cuGetProcAddress(name, &function, 12000, CU_GET_PROC_ADDRESS_DEFAULT, &found);
    printf("%s at 12000: result %d, status %d, found %d\n", name, result, found,
           function != nullptr);
  }
  void *driver = dlopen("libcuda.so.1", RTLD_NOW);
  for (const char *name : {"cuMemAdvise", "cuMemPrefetchAsync", "cuStreamGetCaptureInfo_v2",
                           "cuGraphInstantiate_v2", "cuStreamWaitValue32_ptsz"})
    printf("symbol %s: %d\n", name, dlsym(driver, name) != nullptr);
}
