// Each of 100 blocks waits for the one after it, so they end in reverse order.
// RUN: %check-case
#include "case.h"
#include <cuda/atomic>

__global__ void k(int *d) {
  __shared__ int carried;
  using Flag = cuda::atomic_ref<int, cuda::thread_scope_device>;
  if (threadIdx.x == 0) {
    carried = 1;
    if (blockIdx.x < 99)
      while (!(carried = Flag(d[blockIdx.x + 1]).load(cuda::memory_order_acquire))) {
      }
  }
  __syncthreads();
  if (threadIdx.x == 127)
    Flag(d[blockIdx.x]).store(carried * 3 % 1009, cuda::memory_order_release);
}

int main() {
  Buffer<int> d(100);
  k<<<100, 128>>>(d.p);
  show("first", d.get());
}
