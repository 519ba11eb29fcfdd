// CUCC_PROFILE's table and timeline.
// RUN: cucc %s -o %t
// RUN: CUCC_PROFILE=1 %t 2>&1 | FileCheck %s --check-prefixes=CHECK,SHORT
// RUN: CUCC_PROFILE=1 CUCC_ENGINE=simd %t 2>&1 | FileCheck %s --check-prefixes=CHECK,SIMD
// RUN: CUCC_PROFILE=%t.json %t && %python %S/Inputs/timeline.py %t.json > %t.events
// RUN: FileCheck %s --check-prefix=TIMELINE < %t.events
// RUN: CUCC_PROFILE=yes not %t 2>&1 | FileCheck %s --check-prefix=BAD
// RUN: CUCC_PROFILE=%t.absent/t.json not %t 2>&1 | FileCheck %s --check-prefix=UNWRITABLE
#include <cuda_profiler_api.h>
#include <nvtx3/nvToolsExtCudaRt.h>
#include <nvtx3/nvtx3.hpp>

__global__ void scale(int *data) { data[threadIdx.x] *= 2; }
__global__ void unseen() {}

struct Solver {
  static constexpr const char *name = "solver";
};

static void annotate() {
  NVTX3_FUNC_RANGE();
  const std::string awkward = "\"a\\b\"\n\xff";
  nvtx3::unique_range outliving;
  {
    const nvtx3::scoped_range_in<Solver> step{nvtx3::rgb{1, 2, 3}, awkward, nvtx3::payload{4}};
    outliving = nvtx3::unique_range{nvtx3::registered_string{L"é"}};
  }
  nvtx3::mark("here");
}

int main() {
  annotate();
  int host[64], *data;
  if (cudaMalloc(&data, sizeof host))
    return 1;
  nvtxNameCudaStream(nullptr, "default");
  cudaMemset(data, 0, sizeof host);
  for (int i = 0; i < 3; ++i)
    scale<<<1, dim3(8, 2)>>>(data);
  cudaMemcpy(host, data, sizeof host, cudaMemcpyDeviceToHost);
  cudaProfilerStop();
  unseen<<<1, 1>>>();
  return cudaDeviceSynchronize();
}

// CHECK: cucc: profile of {{[0-9.]+}} ms
// CHECK-NEXT: Total ms Calls Average ms Kind Engine Name
// CHECK-DAG: 1 {{[0-9.]+}} fill memset, 256 bytes
// CHECK-DAG: 1 {{[0-9.]+}} copy device to host, 256 bytes
// CHECK-DAG: 1 {{[0-9.]+}} range annotate
// SHORT-DAG: 3 {{[0-9.]+}} kernel fibers scale(int*), block 8x2: too short to be worth compiling
// SIMD-DAG: 3 {{[0-9.]+}} kernel simd scale(int*), block 8x2
// SIMD-DAG: 1 {{[0-9.]+}} compilation scale(int*), block 8x2
// CHECK-DAG: 3 {{[0-9.]+}} preparation
// CHECK-DAG: 1 {{[0-9.]+}} host the program
// CHECK-NOT: unseen
// CHECK: cucc: in all, in ms: kernel

// TIMELINE: b [] range ''
// TIMELINE-NEXT: e [] range ''
// TIMELINE-NEXT: X [] range 'solver: "a\\b"\n'
// TIMELINE-NEXT: i [] mark 'here'
// TIMELINE-NEXT: b [] range '\xe9'
// TIMELINE-NEXT: e [] range '\xe9'
// TIMELINE-NEXT: X [] range 'annotate'
// TIMELINE-NEXT: X [default] fill 'memset' {'bytes': 256}
// TIMELINE-COUNT-3: X [default] kernel 'scale(int*)' {'engine': 'simd', 'grid': '1',
// TIMELINE-NEXT: X [default] copy 'device to host'
// TIMELINE-NOT: unseen

// BAD: CUCC_PROFILE is "yes", but must be 0, 1, or a file name that ends in .json
// UNWRITABLE: t.json, which cannot be written: No such file
