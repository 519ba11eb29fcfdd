// A kernel that is slow here, but waits for nothing, is not taken to be waiting for the host.
// RUN: %cucc %s -o %t && CUCC_DEVICE_MEMORY=64M %on-each-engine %t | FileCheck %s
#include "objects.h"

__global__ void writeLate(int *word) {
  for (const long long start = clock64(); clock64() - start < 1'200'000'000;) {
  }
  *word = 1;
}

int main() {
  cudaStream_t a = newStream(), b = newStream();
  constexpr size_t kMostOfDevice = 40 << 20;
  int *large;
  cudaMallocAsync(&large, kMostOfDevice, a);
  writeLate<<<1, 1, 0, a>>>(large);
  cudaFreeAsync(large, a);
  SHOW(cudaMallocAsync(&large, kMostOfDevice, b)); // CHECK: : 0

  CUmemGenericAllocationHandle handle;
  const CUdeviceptr start = addresses();
  cuMemCreate(&handle, kPage, &kPhysical, 0);
  cuMemMap(start, kPage, 0, handle, 0);
  cuMemSetAccess(start, kPage, &kAccess, 1);
  writeLate<<<1, 1, 0, a>>>((int *)start);
  SHOW(cuMemUnmap(start, kPage)); // CHECK-NEXT: : 0
  SHOW(cudaDeviceSynchronize());  // CHECK-NEXT: : 0
}
