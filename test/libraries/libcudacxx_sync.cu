// libcu++: scoped atomics, a split arrive/wait barrier and a two-stage memcpy_async pipeline.
// In libcu++ 1.8 producer_acquire does not wait for the consumers, so there this program races:
// a GPU too gives wrong numbers if one warp lags.
// REQUIRES: cccl3
// RUN: %check-case
#include <cooperative_groups.h>
#include <cstdio>
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/pipeline>

#pragma nv_diag_suppress static_var_with_dynamic_init

__device__ cuda::atomic<int, cuda::thread_scope_device> tickets;
__device__ int results[4], rotated[64], filtered[64], input[256];

__global__ void atomics() {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int ticket = tickets.fetch_add(1, cuda::memory_order_relaxed);
  cuda::atomic_ref<int, cuda::thread_scope_device> sum(results[0]), top(results[1]);
  sum += ticket;
  top.fetch_max(i * 37 % 101);
  int unclaimed = 0;
  if (cuda::atomic_ref<int>(results[2]).compare_exchange_strong(unclaimed, 5))
    cuda::atomic_ref<int>(results[3]).fetch_add(1);
  input[i] = i * i % 23;
}

__global__ void rotate() {
  __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
  __shared__ int slots[64];
  int t = threadIdx.x, value = t;
  if (t == 0)
    init(&barrier, blockDim.x);
  __syncthreads();
  for (int round = 1; round <= 3; round++) {
    slots[t] = value;
    auto token = barrier.arrive();
    value *= 2;
    barrier.wait(std::move(token));
    value += slots[(t + 13 * round) % 64];
    barrier.arrive_and_wait();
  }
  rotated[t] = value;
}

__global__ void stream_tiles() {
  __shared__ int tiles[2][64];
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
  auto block = cooperative_groups::this_thread_block();
  auto pipeline = cuda::make_pipeline(block, &state);
  int total = 0;
  for (int used = 0, fetched = 0; used < 4; used++) {
    for (; fetched < 4 && fetched < used + 2; fetched++) {
      pipeline.producer_acquire();
      cuda::memcpy_async(block, tiles[fetched % 2], input + 64 * fetched, 256, pipeline);
      pipeline.producer_commit();
    }
    pipeline.consumer_wait();
    total = total * 100 + tiles[used % 2][63 - threadIdx.x];
    pipeline.consumer_release();
  }
  filtered[threadIdx.x] = total;
}

int main() {
  int v[64];
  atomics<<<4, 64>>>();
  cudaMemcpyFromSymbol(v, results, sizeof results);
  printf("atomics: ticket sum=%d max=%d claimed=%d winners=%d\n", v[0], v[1], v[2], v[3]);
  rotate<<<1, 64>>>();
  cudaMemcpyFromSymbol(v, rotated, sizeof v);
  printf("barrier: %d %d %d %d\n", v[0], v[31], v[32], v[63]);
  stream_tiles<<<1, 64>>>();
  cudaMemcpyFromSymbol(v, filtered, sizeof v);
  printf("pipeline: %d %d %d %d\n", v[0], v[31], v[32], v[63]);
  printf("status: %s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  return 0;
}
