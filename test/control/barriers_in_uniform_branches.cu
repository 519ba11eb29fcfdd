// Barriers under conditions that are the same across a block but differ between blocks.
// RUN: %check-core-case
#include "case.h"

constexpr int kThreads = 72;

__global__ void if_else(int *out) {
  __shared__ int s[kThreads];
  int t = threadIdx.x, v = t * t;
  if (blockIdx.x % 2) {
    s[t] = v;
    __syncthreads();
    v = s[kThreads - 1 - t];
  } else if (blockIdx.x == 2) {
    s[t] = -v;
    __syncthreads();
    v = s[(t + 40) % kThreads];
    __syncthreads();
    s[t] = v + t;
    __syncthreads();
    v = s[t ^ 1];
  }
  out[blockIdx.x * kThreads + t] = v + 1;
}

__global__ void fall_through(const int *modes, int *out) {
  __shared__ int a[kThreads], b[kThreads];
  int t = threadIdx.x, v = t;
  switch (modes[blockIdx.x]) {
  case 0:
    a[t] = v * 2;
    __syncthreads();
    v = a[(t + 33) % kThreads];
    [[fallthrough]];
  case 1:
    b[t] = v + 5;
    __syncthreads();
    v = b[kThreads - 1 - t];
    break;
  case 7:
    return;
  default:
    v = -v;
  }
  out[blockIdx.x * kThreads + t] = v;
}

// The conditions are computed from threadIdx and per-thread loads, yet all threads agree.
__global__ void looks_divergent(const int *same, int *out, int limit) {
  __shared__ int s[kThreads];
  int t = threadIdx.x, v = t;
  for (int i = t; i < limit; i += kThreads) {
    if (same[t] + i / kThreads == 4)
      continue;
    s[t] = v + i;
    __syncthreads();
    v = s[(t + 35) % kThreads];
    __syncthreads();
  }
  out[t] = v;
}

int main() {
  Buffer<int> a(4 * kThreads), b(5 * kThreads), c(kThreads);
  if_else<<<4, kThreads>>>(a.p);
  show("if and else", a.get());
  Buffer<int> modes(std::vector<int>{1, 7, 0, 3, 0}), same(std::vector<int>(kThreads, 3));
  fall_through<<<5, kThreads>>>(modes.p, b.p);
  show("switch", b.get());
  looks_divergent<<<1, kThreads>>>(same.p, c.p, 4 * kThreads);
  show("looks divergent", c.get());
}
