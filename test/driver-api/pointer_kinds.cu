// What both APIs say about each kind of memory, and which calls may free it.
// RUN: %check-case -lcuda
#include "calls.h"
#include <cstdlib>

__device__ int global[9];
__managed__ int managed[5];
__constant__ int constant[3];

// Only an allocation has the same range on every GPU.
void describe(int index, char *base, bool isAllocation) {
  char *pointer = base + 8;
  cudaPointerAttributes all;
  int error = cudaPointerGetAttributes(&all, pointer);
  printf("%d: %d %d %d %d %d", index, error, all.type, all.device, all.hostPointer == pointer,
         all.devicePointer == pointer);

  unsigned type = 9, isManaged = 0;
  int device = 9;
  size_t size = 0;
  char *start = nullptr;
  CUpointer_attribute names[] = {CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_POINTER_ATTRIBUTE_IS_MANAGED,
                                 CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL,
                                 CU_POINTER_ATTRIBUTE_RANGE_SIZE,
                                 CU_POINTER_ATTRIBUTE_RANGE_START_ADDR};
  void *values[] = {&type, &isManaged, &device, &size, &start};
  error = cuPointerGetAttributes(5, names, values, CUdeviceptr(pointer));
  printf(" | %d %u %u %d %zu %d", error, type, isManaged, device, isAllocation ? size : 0,
         isAllocation && start == base);

  unsigned flags = 99;
  error = cudaHostGetFlags(&flags, pointer);
  printf(" | %d %u\n", error, flags);
}

int main() {
  void *p[8];
  cudaMalloc(p, 100);
  cuMemAllocManaged((CUdeviceptr *)p + 1, 100, CU_MEM_ATTACH_GLOBAL);
  cuMemHostAlloc(p + 2, 100, CU_MEMHOSTALLOC_PORTABLE);
  p[3] = aligned_alloc(4096, 8192);
  cudaHostRegister(p[3], 5000, 0);
  cudaGetSymbolAddress(p + 4, global);
  p[5] = managed;
  cudaGetSymbolAddress(p + 6, constant);
  p[7] = malloc(100);
  for (int i = 0; i < 8; ++i)
    describe(i, static_cast<char *>(p[i]), i < 4);
  CALL(cuMemFreeHost(p[3]));
  CALL(cuMemHostUnregister(p[3]));
  CALL(cudaFree(p[2]));
  CALL(cudaFreeHost(p[2]));
  CALL(cudaFreeHost(p[1]));
  CALL(cudaFree(p[1]));
  CALL(cuMemFree((CUdeviceptr)p[0]));
  CALL(cudaFree(p[0]));
}
