// Warp-specialised producer and consumers on named barriers, and barriers for parts of a block.
// RUN: %check-core-case
// NO-SOURCE: inline PTX
#include "case.h"

__device__ void wait_at(int id, int threads) {
  asm volatile("bar.sync %0, %1;" ::"r"(id), "r"(threads) : "memory");
}
__device__ void arrive_at(int id, int threads) {
  asm volatile("bar.arrive %0, %1;" ::"r"(id), "r"(threads) : "memory");
}

// The last warp fills two buffers in turn; the first two warps drain them.
__global__ void pipeline(const int *in, int *out, int tiles) {
  constexpr int kFull = 1, kEmpty = 3, kThreads = 96;
  __shared__ int buffer[2][32];
  int lane = threadIdx.x % 32, sum = 0;
  if (threadIdx.x >= 64) {
    for (int i = 0; i < tiles; ++i) {
      if (i >= 2)
        wait_at(kEmpty + i % 2, kThreads);
      buffer[i % 2][lane] = in[i * 32 + lane] + blockIdx.x;
      __threadfence_block();
      arrive_at(kFull + i % 2, kThreads);
    }
  } else {
    for (int i = 0; i < tiles; ++i) {
      wait_at(kFull + i % 2, kThreads);
      sum = (sum * 3 + buffer[i % 2][(lane + threadIdx.x / 32 + i) % 32]) % 10007;
      __threadfence_block();
      if (i + 2 < tiles)
        arrive_at(kEmpty + i % 2, kThreads);
    }
    out[blockIdx.x * 64 + threadIdx.x] = sum;
  }
}

// Each half of the block meets a different number of times, then they all meet.
__global__ void halves(int *out) {
  __shared__ int s[128];
  int t = threadIdx.x, half = t / 64, v = t;
  for (int i = 0; i < 2 + 3 * half; ++i) {
    s[t] = v;
    wait_at(14 + half, 64);
    v += s[half * 64 + (t + 31 + i) % 64];
    wait_at(14 + half, 64);
  }
  s[t] = v;
  __syncthreads();
  out[t] = s[127 - t];
}

int main() {
  Buffer<int> in(noise(9 * 32, 100)), out(128);
  for (int tiles : {1, 2, 9}) {
    pipeline<<<2, 96>>>(in.p, out.p, tiles);
    show("pipeline", out.get());
  }
  halves<<<1, 128>>>(out.p);
  show("halves", out.get());
}
