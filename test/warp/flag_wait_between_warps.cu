// Warps of one block wait for each other on flags in memory, with no barrier to switch at.
// RUN: %check-core-case
#include "case.h"

#include <cuda/atomic>

constexpr int kMaxSpins = 1 << 21;

// The chain runs from the last warp to the first, against the natural order of execution.
__global__ void backward_chain(int *out) {
  __shared__ volatile int ready[5], value[5];
  int warp = threadIdx.x / 32, lane = threadIdx.x % 32, spins = 0;
  if (threadIdx.x < 5)
    ready[threadIdx.x] = threadIdx.x == 4, value[threadIdx.x] = 1;
  __syncthreads();
  while (!ready[warp + 1] && spins < kMaxSpins)
    ++spins;
  __threadfence_block();
  if (lane == 0) {
    out[warp] = spins == kMaxSpins ? -1 : value[warp + 1];
    value[warp] = value[warp + 1] * 10 + warp;
    __threadfence_block();
    ready[warp] = 1;
  }
}

// Two warps take turns, so neither can simply be run to its end first.
__global__ void ping_pong(int *turn, int *log) {
  cuda::atomic_ref<int, cuda::thread_scope_block> now(*turn);
  if (threadIdx.x % 32 != 7)
    return;
  for (int mine = 1 - threadIdx.x / 32; mine < 12; mine += 2) {
    for (int spins = 0; now.load(cuda::memory_order_acquire) != mine; ++spins) {
      if (spins == kMaxSpins)
        return;
    }
    log[mine] = (mine ? log[mine - 1] : 0) + threadIdx.x;
    now.store(mine + 1, cuda::memory_order_release);
  }
}

// A barrier made of an atomic counter, polled with an atomic and __nanosleep.
__global__ void counter_barrier(int *counter, volatile int *data, int *out) {
  data[threadIdx.x] = threadIdx.x * 3;
  __threadfence();
  atomicAdd(counter, 1);
  int spins = 0;
  while (atomicAdd(counter, 0) < blockDim.x && ++spins < kMaxSpins)
    __nanosleep(20);
  __threadfence();
  out[threadIdx.x] = spins == kMaxSpins ? -1 : data[blockDim.x - 1 - threadIdx.x];
}

int main() {
  Buffer<int> chain(4), turn(1), log(12), counter(1), data(100), out(100);
  backward_chain<<<1, 128>>>(chain.p);
  show("backward chain", chain.get());
  ping_pong<<<1, 64>>>(turn.p, log.p);
  show("ping-pong", log.get());
  counter_barrier<<<1, 100>>>(counter.p, data.p, out.p);
  show("counter barrier", out.get());
}
