// What faults on a GPU although a CPU would not mind: misaligned vectors, and host memory.
// RUN: %cucc -lineinfo %s -o %t
// RUN: env CUCC_ENGINE=fibers %t 2>&1 | FileCheck %s
// RUN: env CUCC_ENGINE=simd %t 2>&1 | FileCheck %s
// RUN: %cucc -G %s -o %t.debug && %t.debug 2>&1 | grep MisalignedAddress | count 4
#include "calls.h"

#include <cuda_fp16.h>
#include <vector>

__global__ void rows(float *data, int width) {
  // CHECK: kernel rows{{.*}}thread (1,0,0): misaligned address at {{.*}}.cu:[[@LINE+2]]
  // CHECK-NEXT: cudaErrorMisalignedAddress
  float4 v = reinterpret_cast<float4 &>(data[threadIdx.x * width]);
  data[1024 + threadIdx.x] = v.x + v.y + v.z + v.w;
}

// CHECK-NEXT: kernel void copy<float4>{{.*}}misaligned address
// CHECK-NEXT: cudaErrorMisalignedAddress
// CHECK-NEXT: kernel void copy<float2>{{.*}}misaligned address
// CHECK-NEXT: cudaErrorMisalignedAddress
template <class Vector> __global__ void copy(float *data, int shift) {
  for (int i = threadIdx.x; i < 100; i += blockDim.x)
    ((Vector *)(data + 512))[i] = ((Vector *)(data + shift))[i];
}

// CHECK-NEXT: kernel one_lane{{.*}}block (2,0,0), thread (37,0,0): misaligned address
// CHECK-NEXT: cudaErrorMisalignedAddress
__global__ void one_lane(float *data, int lane) {
  __shared__ __half halves[130];
  const int own = 2 * threadIdx.x + (blockIdx.x == 2 && threadIdx.x == lane);
  *(__half2 *)&halves[own] = __floats2half2_rn(lane, 2);
  __syncthreads();
  data[threadIdx.x] = halves[threadIdx.x];
}

// CHECK-NEXT: cudaSuccess
__global__ void guarded(float *data, int shift) {
  float *own = data + 8 * threadIdx.x + shift;
  if (shift % 4 == 0)
    *(float4 *)own = {1, 2, 3, 4};
  else
    own[0] = own[1] = own[2] = own[3] = ((float4 *)own)->y;
}

struct Span {
  float *data;
  int count;
};

__global__ void clear(Span span) {
  // CHECK-NEXT: cudaSuccess
  // CHECK-NEXT: thread (0,0,0): illegal address {{.*}} host memory {{.*}} at {{.*}}.cu:[[@LINE+3]]
  // CHECK-NEXT: cudaErrorIllegalAddress
  if (threadIdx.x < span.count)
    span.data[threadIdx.x] = 0;
}

static void attempt(void (*kernel)(float *, int), int argument) {
  float *data;
  cudaMalloc(&data, 8192);
  cudaMemset(data, 0, 8192);
  kernel<<<3, 64>>>(data, argument);
  puts(name(cudaDeviceSynchronize()));
  cudaDeviceReset();
}

int main() {
  setvbuf(stdout, nullptr, _IONBF, 0);
  attempt(rows, 6);
  attempt(copy<float4>, 2);
  attempt(copy<float2>, 1);
  attempt(one_lane, 37);
  attempt(guarded, 1);
  std::vector<float> host(64);
  for (int count : {0, 64}) {
    clear<<<1, 64>>>({host.data(), count});
    puts(name(cudaDeviceSynchronize()));
  }
}
