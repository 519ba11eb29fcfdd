// Warps add to a shared total in turn, ordered by release and acquire. There is no race, and a block
// barrier after the read of the total would deadlock.
// RUN: %check-core-case
#include "managed.h"
#include <cuda/atomic>

__global__ void chain(int *out) {
  __shared__ int total, flag;
  const int warp = threadIdx.x / 32;
  if (threadIdx.x == 0)
    total = flag = 0;
  __syncthreads();
  cuda::atomic_ref<int, cuda::thread_scope_block> turn(flag);
  if (warp > 0)
    while (turn.load(cuda::memory_order_acquire) != warp) {
    }
  const int base = total;
  __syncwarp();
  if (threadIdx.x % 32 == 0) {
    total = base + 32;
    turn.store(warp + 1, cuda::memory_order_release);
  }
  out[threadIdx.x] = base + threadIdx.x % 32;
}

int main() {
  int *out = zeroed<int>(128);
  chain<<<1, 128>>>(out);
  const char *status = finish();
  printf("%s: %d %d %d %d\n", status, out[0], out[32], out[64], out[127]);
}
