// Barriers inside functions that are not inlined, several calls deep and from several call sites.
// RUN: %check-core-case
#include "case.h"

__device__ __noinline__ void barrier() { __syncthreads(); }

__device__ __noinline__ int rotate(int value, int by) {
  __shared__ int s[128];
  s[threadIdx.x] = value;
  barrier();
  int result = s[(threadIdx.x + by) % blockDim.x];
  barrier();
  return result;
}

__device__ __noinline__ int window_sum(int value, int width) {
  int sum = value;
  for (int i = 1; i < width; ++i)
    sum += rotate(value, i * 13);
  return sum;
}

struct Stats {
  int low, high;
};
__device__ __noinline__ void widen(Stats &stats, int by) {
  stats.low = min(stats.low, rotate(stats.low, by));
  stats.high = max(stats.high, rotate(stats.high, by));
}

__global__ void call_sites(const int *in, int *out) {
  int v = in[threadIdx.x];
  int first = rotate(v, 1);
  int second = window_sum(first, 4);
  out[threadIdx.x] = rotate(rotate(second, 40) - v, 7) + first;
}

__global__ void by_reference(const int *in, int *out) {
  Stats stats = {in[threadIdx.x], in[threadIdx.x]};
  for (int by = 1; by < blockDim.x; by *= 2)
    widen(stats, by);
  out[threadIdx.x] = stats.high * 1000 + stats.low;
}

int main() {
  Buffer<int> in(noise(128, 1000));
  for (int n : {5, 33, 100, 128}) {
    Buffer<int> out(n);
    call_sites<<<1, n>>>(in.p, out.p);
    show("call sites", out.get());
    by_reference<<<1, n>>>(in.p, out.p);
    show("by reference", out.get());
  }
}
