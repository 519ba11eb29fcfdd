// Static and dynamic shared memory: per block, per instantiation, aliased externs, over 48 KB.
// RUN: %check-core-case
#include "case.h"

#include <cstdint>

extern __shared__ int dynamic_ints[];
__shared__ int file_scope[8];

template <int Id> __device__ int *scratch() {
  __shared__ int cells[64];
  return cells;
}

__global__ void statics(int *out) {
  __shared__ char odd[3];
  __shared__ __align__(128) double aligned[2];
  int t = threadIdx.x;
  scratch<0>()[t] = t + blockIdx.x * 1000;
  scratch<1>()[t] = -2 * t;
  dynamic_ints[t] = 7 * t;
  if (t < 8)
    file_scope[t] = t * t;
  if (t < 3)
    odd[t] = t + 1;
  if (t < 2)
    aligned[t] = uintptr_t(aligned) % 128;
  __syncthreads();
  out[blockIdx.x * 64 + t] = scratch<0>()[63 - t] + scratch<1>()[(t + 1) % 64] +
                             dynamic_ints[t ^ 33] + file_scope[t % 8] + odd[t % 3] +
                             int(aligned[1]);
}

// Every extern __shared__ array starts at the same address, whatever its name or type.
__global__ void aliases(int *out) {
  extern __shared__ unsigned char bytes[];
  extern __shared__ int other_name[];
  dynamic_ints[threadIdx.x] = 0x04030201 * (threadIdx.x + 1);
  __syncthreads();
  out[threadIdx.x] = bytes[threadIdx.x] * 100 + (other_name[7 - threadIdx.x] & 0xff);
}

__global__ void fill_and_sum(int *out, int count) {
  for (int i = threadIdx.x; i < count; i += blockDim.x)
    dynamic_ints[i] = i % 251 + blockIdx.x;
  __syncthreads();
  int sum = 0;
  for (int i = threadIdx.x; i < count; i += blockDim.x)
    sum += dynamic_ints[count - 1 - i];
  atomicAdd(&out[blockIdx.x], sum);
}

// One generic pointer that is shared, global or local depending on the thread.
__global__ void generic(int *out) {
  __shared__ int shared[9];
  int local = 0, t = threadIdx.x;
  int *p = t % 3 == 0 ? &shared[t] : t % 3 == 1 ? &out[t] : &local;
  *p = 10 * t;
  out[t] = *p + __isShared(p) + 2 * __isGlobal(p) + 4 * __isLocal(p);
}

int main() {
  Buffer<int> a(64 * 20), b(8), c(3), d(3), e(9);
  statics<<<20, 64, 256>>>(a.p);
  show("static and dynamic", a.get());
  aliases<<<1, 8, 32>>>(b.p);
  show("aliases", b.get());
  fill_and_sum<<<3, 96, 44 * 1024>>>(c.p, 11 * 1024);
  show("44 KB", c.get());
  check(cudaFuncSetAttribute(fill_and_sum, cudaFuncAttributeMaxDynamicSharedMemorySize, 96 * 1024));
  fill_and_sum<<<3, 96, 96 * 1024>>>(d.p, 24 * 1024);
  show("96 KB", d.get());
  generic<<<1, 9>>>(e.p);
  show("generic pointers", e.get());
}
