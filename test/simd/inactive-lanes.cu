// What a gang does on behalf of its inactive lanes must not show. Each __syncwarp keeps a kernel in
// gangs of one warp, whatever the cost model thinks of it.
// RUN: %cucc %s -o %t && %on-each-engine %t | FileCheck %s
#include <cstdio>

struct __attribute__((packed)) Odd {
  unsigned start : 24;
};

__managed__ int isActive[64], leads[64] = {1, 1}, starts[64], out[160];
__managed__ long longStarts[64];
__managed__ Odd oddStarts[64];

// In the first four kernels, neighbouring lanes load one start and then store to consecutive
// elements. The first of those lanes is inactive, but it is its address that a vector store uses.

// CHECK: 111=11 127=27{{$}}
__global__ void fewLanes() {
  const int t = threadIdx.x;
  if (t % 16 == 11) {
    const int start = starts[t / 4];
    if (isActive[t + 1] + start > 100)
      out[start + t] = t;
  }
  __syncwarp();
}

// CHECK-COUNT-3: 112=12 113=13 128=28 129=29{{$}}
__global__ void widerElements() {
  const int t = threadIdx.x;
  if (isActive[t])
    out[longStarts[t / 16] + t] = t;
  __syncwarp();
}

__global__ void atomicLoad() {
  const int t = threadIdx.x;
  if (isActive[t])
    out[__atomic_load_n(&starts[t / 16], __ATOMIC_RELAXED) + t] = t;
  __syncwarp();
}

__global__ void oddType() {
  const int t = threadIdx.x;
  if (isActive[t])
    out[oddStarts[t / 16].start + t] = t;
  __syncwarp();
}

// Without mask registers, a store to `first` also writes back what it finds in `second`.
// CHECK: 0=850 1=751{{$}}
__global__ void neighbouringArrays() {
  __shared__ int first[4], second[4];
  const int t = threadIdx.x;
  if (t < 4)
    second[t] = first[t] = 1;
  __syncthreads();
  if (leads[t]) {
    first[t] = t;
    second[t] = t + 50;
    __syncwarp(3);
    const int partner = first[t ^ 1];
    __syncwarp(3);
    first[t] = partner + 7;
  }
  __syncthreads();
  if (t < 2)
    out[t] = first[t] * 100 + second[t];
}

int main() {
  for (int i = 0; i < 32; ++i) {
    isActive[i] = i % 16 == 12 || i % 16 == 13;
    longStarts[i] = starts[i] = oddStarts[i].start = 100;
  }
  for (auto kernel : {fewLanes, widerElements, atomicLoad, oddType, neighbouringArrays}) {
    kernel<<<1, 64>>>();
    cudaDeviceSynchronize();
    for (int i = 0; i < 160; ++i) {
      if (out[i])
        printf(" %d=%d", i, out[i]);
      out[i] = 0;
    }
    puts("");
  }
}
