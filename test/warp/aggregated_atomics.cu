// Warp-aggregated atomics: whatever __activemask() returns, those lanes can work together.
// RUN: %check-core-case
#include "case.h"

#include <algorithm>

__device__ int take_slot(int *counter) {
  unsigned active = __activemask();
  int lane = threadIdx.x % 32, leader = __ffs(active) - 1, base = 0;
  if (lane == leader)
    base = atomicAdd(counter, __popc(active));
  return __shfl_sync(active, base, leader) + __popc(active & ((1u << lane) - 1));
}

__global__ void filter(const int *in, int *kept, int *counter, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    if (in[i] % 3 == 0)
      kept[take_slot(counter)] = in[i];
    else if (in[i] % 7 == 1)
      kept[take_slot(counter)] = -in[i];
  }
}

__global__ void histogram(const int *in, int *bins, int *atomics, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned in_range = __ballot_sync(0xffffffff, i < n);
  if (i >= n)
    return;
  int key = in[i] % 13;
  unsigned peers = __match_any_sync(in_range, key);
  int total = __reduce_add_sync(peers, in[i]);
  if (threadIdx.x % 32 == __ffs(peers) - 1) {
    atomicAdd(&bins[key], total);
    atomicAdd(atomics, 1);
  }
}

int main() {
  const int n = 3001;
  Buffer<int> in(noise(n, 1000)), kept(n), counter(1), bins(13), atomics(1);
  filter<<<5, 100>>>(in.p, kept.p, counter.p, n);
  std::vector<int> v = kept.get();
  v.resize(counter.get()[0]);
  std::sort(v.begin(), v.end());
  show("kept, sorted", v);
  histogram<<<24, 128>>>(in.p, bins.p, atomics.p, n);
  show("bins", bins.get());
  show("atomics issued", atomics.get());
}
