// Lanes of one warp contend for a lock: the holder must make progress while the others spin.
// RUN: %check-core-case
#include "case.h"

__device__ int max_spins = 1 << 24;

__device__ bool acquire(int *lock) {
  int spins = 0;
  while (atomicCAS(lock, 0, 1) != 0 && ++spins < max_spins) {
  }
  __threadfence();
  return spins < max_spins;
}
__device__ void release(int *lock) {
  __threadfence();
  atomicExch(lock, 0);
}

// totals: number of entries, sum of thread numbers, time-outs.
__global__ void global_lock(int *lock, volatile int *totals) {
  if (!acquire(lock)) {
    atomicAdd((int *)&totals[2], 1);
    return;
  }
  totals[0] = totals[0] + 1;
  totals[1] = totals[1] + blockIdx.x * blockDim.x + threadIdx.x;
  release(lock);
}

__global__ void lock_per_bucket(int *out) {
  __shared__ int locks[3];
  __shared__ volatile int sums[3];
  int t = threadIdx.x;
  if (t < 3)
    locks[t] = 0, sums[t] = 0;
  __syncthreads();
  for (int round = 0; round < 2; ++round) {
    int bucket = (t / 2 + round) % 3;
    if (acquire(&locks[bucket])) {
      sums[bucket] = sums[bucket] + t;
      release(&locks[bucket]);
    } else {
      atomicAdd(&out[3], 1);
    }
  }
  __syncthreads();
  if (t < 3)
    out[t] = sums[t];
}

int main() {
  for (dim3 shape : {dim3(1, 2), dim3(1, 32), dim3(3, 45)}) {
    Buffer<int> lock(1), totals(3);
    global_lock<<<shape.x, shape.y>>>(lock.p, totals.p);
    show("entries, sum, time-outs", totals.get());
  }
  Buffer<int> out(4);
  lock_per_bucket<<<1, 70>>>(out.p);
  show("three buckets, time-outs", out.get());
}
