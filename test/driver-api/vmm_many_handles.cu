// A growing pool maps piece after piece, under the usual limit of 1024 open files.
// RUN: %check-case -lcuda
#include <cstdio>
#include <cuda.h>
#include <sys/resource.h>

int main() {
  cudaFree(nullptr);
  rlimit files;
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = 1024;
  setrlimit(RLIMIT_NOFILE, &files);
  CUmemAllocationProp properties{};
  properties.type = CU_MEM_ALLOCATION_TYPE_PINNED;
  properties.location.type = CU_MEM_LOCATION_TYPE_DEVICE;
  const size_t page = 2 << 20, pieces = 1100;
  CUdeviceptr address;
  cuMemAddressReserve(&address, pieces * page, 0, 0, 0);
  CUresult result = CUDA_SUCCESS;
  for (size_t i = 0; i < pieces && !result; ++i) {
    CUmemGenericAllocationHandle piece;
    if ((result = cuMemCreate(&piece, page, &properties, 0)))
      break;
    result = cuMemMap(address + i * page, page, 0, piece, 0);
    cuMemRelease(piece);
  }
  printf("result %d, can still open a file %d\n", result, fopen("/dev/null", "r") != nullptr);
}
