// Code that is specialised for some arguments runs only for those, and only so much of it is made.
// RUN: %cucc %s -o %t && rm -rf %t.cache
// RUN: entries() { find $1 -name '*.cucc-kernel' | wc -l; }
// RUN: env CUCC_ENGINE=simd %t 1 | FileCheck %s && test $(entries %t.cache) = 1
// RUN: env CUCC_ENGINE=specialised %t 1 | FileCheck %s && test $(entries %t.cache) -gt 2
// RUN: env CUCC_CACHE_DIR=%t.hot %t 300 | FileCheck %s && test $(entries %t.hot) -le 5
// CHECK: wrong: 0
#include "case.h"

// Each thread has a row of its own, and its sums depend on whether `in` is `out`.
__global__ void running_sum(const int *in, int *out, int width, int divisor) {
  const int row = (blockIdx.x * blockDim.x + threadIdx.x) * width;
  for (int i = 1; i < width; ++i) {
    out[row + i] = in[row + i - 1] + 1;
    out[row + i] += in[row + i] / divisor;
  }
}

int main(int, char **arguments) {
  constexpr int kBlocks = 64, kThreads = 64, kWidest = 6, kCount = kBlocks * kThreads * kWidest;
  Buffer<int> first(kCount), second(kCount);
  int wrong = 0;
  for (int launch = 0; launch < 6 * atoi(arguments[1]); ++launch) {
    const int width = kWidest - launch % 3, divisor = 2 + launch % 3;
    int *out = launch % 2 ? first.p : second.p;
    cudaMemset(first.p, 0, kCount * sizeof(int));
    running_sum<<<kBlocks, kThreads>>>(first.p, out, width, divisor);
    int expected = 0, last;
    for (int i = 1; i < width; ++i)
      expected = out == first.p ? expected + 1 + (expected + 1) / divisor : 1;
    check(cudaMemcpy(&last, out + kBlocks * kThreads * width - 1, sizeof last,
                     cudaMemcpyDeviceToHost));
    wrong += last != expected;
  }
  printf("wrong: %d\n", wrong);
}
