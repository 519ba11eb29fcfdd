// Classic warp-synchronous code on volatile shared memory, with no __syncwarp between steps.
// CUDA no longer promises lockstep, but a great deal of existing code depends on it.
// RUN: %check-core-case
// FINDS: lock-step
#include "case.h"

template <class T> __device__ void last_warp(volatile T *s, int t) {
  s[t] += s[t + 32];
  s[t] += s[t + 16];
  s[t] += s[t + 8];
  s[t] += s[t + 4];
  s[t] += s[t + 2];
  s[t] += s[t + 1];
}

template <class T> __global__ void reduce(const int *in, int *out) {
  __shared__ T s[256];
  int t = threadIdx.x;
  s[t] = in[blockIdx.x * blockDim.x + t];
  __syncthreads();
  for (int half = blockDim.x / 2; half > 32; half /= 2) {
    if (t < half)
      s[t] += s[t + half];
    __syncthreads();
  }
  if (t < 32)
    last_warp(s, t);
  if (t == 0)
    out[blockIdx.x] = s[0];
}

// Every lane reads before any lane writes, in each statement.
__global__ void warp_scan(const int *in, int *out) {
  __shared__ volatile int s[4][48];
  int lane = threadIdx.x % 32;
  volatile int *mine = &s[threadIdx.x / 32][16 + lane];
  mine[-16] = 0;
  mine[0] = in[threadIdx.x];
  for (int step = 1; step < 32; step *= 2)
    mine[0] += mine[-step];
  out[threadIdx.x] = mine[0];
}

// The form that CUDA does promise.
__global__ void with_syncwarp(const int *in, int *out) {
  __shared__ int s[128];
  int t = threadIdx.x, v = in[t];
  for (int step = 16; step > 0; step /= 2) {
    s[t] = v;
    __syncwarp();
    v += s[t ^ step];
    __syncwarp();
  }
  out[t] = v;
}

int main() {
  Buffer<int> in(noise(1024, 100)), sums(4), out(128);
  reduce<int><<<4, 256>>>(in.p, sums.p);
  show("int, 256 threads", sums.get());
  reduce<float><<<4, 64>>>(in.p, sums.p);
  show("float, 64 threads", sums.get());
  reduce<double><<<4, 128>>>(in.p, sums.p);
  show("double, 128 threads", sums.get());
  warp_scan<<<1, 128>>>(in.p, out.p);
  show("scan", out.get());
  with_syncwarp<<<1, 128>>>(in.p, out.p);
  show("with __syncwarp", out.get());
}
