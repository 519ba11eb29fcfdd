// The environment sets the number, size and capability of the devices. Each has its own variables.
// RUN: %cucc %s -o %t
// RUN: export CUCC_DEVICES=3 CUCC_DEVICE_MEMORY=64M CUCC_COMPUTE_CAPABILITY=7.5
// RUN: env CUDA_VISIBLE_DEVICES=2,0,7,1 %on-each-engine %t | FileCheck %s
// RUN: env CUDA_VISIBLE_DEVICES= not %t | FileCheck %s --check-prefix=NONE
// NONE: cudaErrorNoDevice
// RUN: env CUCC_THREADS=two not %t 2>&1 | FileCheck %s --check-prefix=BAD
// BAD: cucc: CUCC_THREADS is "two", but must be a number from 1 to 1024
// BAD: cudaErrorInitializationError
//
// RUN: cucc-smi -L | FileCheck %s --check-prefix=LIST
// LIST-COUNT-3: GPU {{[0-2]}}: cucc CPU device (UUID: GPU-{{([0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})}})
// RUN: export CUDA_VISIBLE_DEVICES=$(cucc-smi -i 1 --query-gpu=uuid --format=csv,noheader)
// RUN: cucc-smi --query-gpu=count,compute_cap,memory.total,pci.bus_id --format=csv | FileCheck %s --check-prefix=QUERY
// QUERY: count, compute_cap, memory.total [MiB], pci.bus_id
// QUERY-NEXT: 1, 7.5, 64 MiB, 00000000:02:00.0
// RUN: not cucc-smi --query-gpu=fan.speed --format=csv 2>&1 | grep 'unknown field fan.speed'
#include "calls.h"
#include "case.h"

__constant__ int step = 1;
__device__ int total = 100;
__managed__ int launches;

__global__ void advance(int *out) {
  *out = total += step;
  atomicAdd(&launches, 1);
}

int main() {
  int count, *results[2];
  check(cudaGetDeviceCount(&count));
  // CHECK: device 0 of 2: bus 3, 7.5, 64 MiB
  // CHECK: device 1 of 2: bus 1, 7.5, 64 MiB
  for (int device = 0; device < count; ++device) {
    cudaDeviceProp p;
    cudaGetDeviceProperties(&p, device);
    printf("device %d of %d: bus %d, %d.%d, %zu MiB\n", device, count, p.pciBusID, p.major, p.minor,
           p.totalGlobalMem >> 20);
    cudaSetDevice(device);
    check(cudaMalloc(&results[device], 40 << 20));
  }
  // CHECK: cudaMalloc({{.*}}): cudaErrorMemoryAllocation
  void *more;
  CALL(cudaMalloc(&more, 40 << 20));

  const int ten = 10;
  cudaMemcpyToSymbol(step, &ten, sizeof ten);
  for (int i = 0; i < 40; ++i) {
    cudaSetDevice(i % 2);
    advance<<<1, 1>>>(results[i % 2]);
  }
  cudaDeviceSynchronize();
  // CHECK: cudaDeviceEnablePeerAccess(0, 0): cudaSuccess
  // CHECK: cudaDeviceEnablePeerAccess(0, 0): cudaErrorPeerAccessAlreadyEnabled
  CALL(cudaDeviceEnablePeerAccess(0, 0));
  CALL(cudaDeviceEnablePeerAccess(0, 0));
  cudaSetDevice(0);
  int both[2];
  cudaMemcpyPeer(results[0] + 1, 0, results[1], 1, sizeof(int));
  cudaMemcpy(both, results[0], sizeof both, cudaMemcpyDeviceToHost);
  // CHECK: totals 120 300 after 40 launches
  printf("totals %d %d after %d launches\n", both[0], both[1], launches);

  cudaDeviceReset();
  for (int device = 0; device < count; ++device) {
    cudaSetDevice(device);
    cudaMemcpyFromSymbol(&both[device], total, sizeof total);
  }
  // CHECK: after resetting the first: 100 300
  printf("after resetting the first: %d %d\n", both[0], both[1]);
}
