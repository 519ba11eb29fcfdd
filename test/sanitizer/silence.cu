// Correct kernels that look like bugs. Every recorded case is also run under the sanitizer.
// RUN: %cucc -lineinfo -rdc=true %s %S/Inputs/other-unit.cu -o %t
// RUN: cucc-sanitizer --leak-check full %t 2>&1 | count 0
// RUN: cucc-sanitizer --kernel-name-exclude kns=fill %t 2>&1 | count 0
#include "case.h"

#include <cuda_pipeline.h>

struct Padded {
  char tag;
  double value;
  unsigned low : 3, high : 5;
};

__global__ void fill(Padded *fresh) {
  Padded &own = fresh[threadIdx.x];
  own.tag = 1;
  own.value = 2;
  own.low = 4;
}

// Padding and unused fields may be copied.
__global__ void copy_padded(const Padded *in, Padded *out, int *result) {
  __shared__ Padded staged[32];
  staged[threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = staged[31 - threadIdx.x];
  result[threadIdx.x] = out[threadIdx.x].low + out[threadIdx.x].value;
}

// Threads past the end compute on what nobody wrote, and keep it to themselves.
__global__ void partial_tile(int *data, int count) {
  __shared__ int tile[64];
  const int t = threadIdx.x;
  if (t < count)
    tile[t] = data[t];
  __syncthreads();
  int twice = 2 * tile[t], next = tile[(t + 1) % 64];
  int above = __shfl_down_sync(~0u, twice, 1);
  if (t < count)
    data[t] = twice + (t + 1 < count ? next + above : 0);
}

__global__ void same_value(int *out) {
  __shared__ int found, total;
  found = total = 0;
  __syncthreads();
  if (threadIdx.x % 3)
    found = 1;
  for (int seen = total, old = ~seen; old != seen;)
    seen = atomicCAS(&total, old = seen, seen + 1);
  __syncthreads();
  out[threadIdx.x] = found + total;
}

__global__ void flags_and_locks(int *out) {
  __shared__ int lock, sum, message, arrived, parts[2];
  __shared__ volatile int ready;
  if (threadIdx.x == 0)
    lock = sum = ready = arrived = 0;
  __syncthreads();
  while (atomicCAS(&lock, 0, 1)) {
  }
  ++sum;
  atomicExch(&lock, 0);
  if (threadIdx.x == 63) {
    message = 7;
    ready = 1;
  }
  while (!ready) {
  }
  out[threadIdx.x] = message;
  if (threadIdx.x % 32 == 0) {
    parts[threadIdx.x / 32] = 1;
    __threadfence_block();
    if (atomicAdd(&arrived, 1) == 1)
      out[threadIdx.x] = parts[0] + parts[1];
  }
}

// PTX lets warps meet at one barrier from different places.
__global__ void specialised_warps(int *out) {
  __shared__ int message;
  if (threadIdx.x < 32) {
    message = 1;
    asm volatile("bar.sync 0;" ::: "memory");
  } else {
    asm volatile("bar.sync 0;" ::: "memory");
    out[threadIdx.x] = message;
  }
}

// Both read whole words, of which the last is only partly there.
__global__ void ragged_end(const char *six, cudaTextureObject_t texture, int *out) {
  __shared__ int2 staged;
  __pipeline_memcpy_async(&staged, six, 8, 2);
  __pipeline_commit();
  __pipeline_wait_prior(0);
  *out = staged.y + tex1Dfetch<char>(texture, 5);
}

extern __device__ const char *greeting();
extern __device__ void put(int *local, int value);
extern __device__ int *slots();

__global__ void across_units(int *out) {
  int local[2];
  put(local + 1, greeting()[threadIdx.x % 6]);
  put(slots() + threadIdx.x, local[1]);
  __syncthreads();
  put(out + threadIdx.x, slots()[63 - threadIdx.x]);
}

int main() {
  Buffer<int> out(64);
  Buffer<char> six(6);
  Padded *first, *second;
  check(cudaMalloc(&first, 32 * sizeof(Padded)));
  check(cudaMallocAsync(&second, 32 * sizeof(Padded), 0));
  fill<<<1, 32>>>(first);
  copy_padded<<<1, 32>>>(first, second, out.p);
  check(cudaFreeAsync(second, 0));
  partial_tile<<<1, 64>>>(out.p, 40);
  same_value<<<2, 64>>>(out.p);
  flags_and_locks<<<2, 64>>>(out.p);
  specialised_warps<<<1, 64>>>(out.p);

  cudaResourceDesc resource = {cudaResourceTypeLinear};
  resource.res.linear = {six.p, cudaCreateChannelDesc<char>(), 6};
  const cudaTextureDesc sampling = {};
  cudaTextureObject_t texture;
  check(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));
  ragged_end<<<1, 1>>>(six.p, texture, out.p);

  across_units<<<1, 64>>>(out.p);
  const bool right = out.get()[63] == 'h';
  check(cudaFree(first));
  return !right;
}
