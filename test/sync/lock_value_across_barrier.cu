// Each thread reads a plain counter under a spin lock and uses its own value after a barrier.
// RUN: %check-core-case
#include "managed.h"

#include <algorithm>

static int distinct(int *p, int n) {
  std::sort(p, p + n);
  return std::unique(p, p + n) - p;
}

__global__ void take_numbers(int *out) {
  __shared__ int lock, total;
  if (threadIdx.x == 0)
    lock = total = 0;
  __syncthreads();
  while (atomicCAS(&lock, 0, 1)) {
  }
  __threadfence_block();
  int mine = total;
  total = mine + 1;
  __threadfence_block();
  atomicExch(&lock, 0);
  __syncthreads();
  out[blockIdx.x * blockDim.x + threadIdx.x] = mine;
}

int main() {
  int *out = zeroed<int>(64 * 128);
  take_numbers<<<1, 128>>>(out);
  const char *status = finish();
  printf("first: %s, %d distinct\n", status, distinct(out, 128));
  for (int i = 0; i < 2; ++i)
    take_numbers<<<64, 128>>>(out);
  status = finish();
  printf("last: %s, %d distinct\n", status, distinct(out, 128));
}
