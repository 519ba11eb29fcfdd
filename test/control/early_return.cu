// Threads that have returned no longer count at a barrier, and must not run the code after it.
// RUN: %check-core-case
#include "case.h"

__global__ void bounds_check(const int *in, int *out, int n) {
  __shared__ int s[96];
  int i = blockIdx.x * 96 + threadIdx.x;
  if (i >= n)
    return;
  s[threadIdx.x] = in[i];
  __syncthreads();
  int live = min(96, n - int(blockIdx.x) * 96);
  out[i] = s[live - 1 - threadIdx.x];
}

__global__ void scattered(int *out) {
  __shared__ int s[96];
  int t = threadIdx.x;
  out[t] = -1;
  if (t % 3 != 1)
    return; // Thread 0 is among those that leave.
  s[t] = t * 10;
  __syncthreads();
  out[t] = s[(t + 33) % 96];
}

// Half of the remaining threads leave in every round.
__global__ void shrinking(const int *in, int *out) {
  __shared__ int s[256];
  int t = threadIdx.x;
  s[t] = in[t];
  for (int half = 128; half > 0; half /= 2) {
    __syncthreads();
    if (t >= half)
      return;
    s[t] += s[t + half];
    out[t] += 1;
  }
  out[0] = s[0];
}

__global__ void whole_warps_and_blocks(int *out) {
  __shared__ int s[128];
  int t = threadIdx.x;
  if (blockIdx.x == 1 || t / 32 % 2 == 0)
    return;
  s[t] = t + blockIdx.x;
  __syncthreads();
  out[blockIdx.x * 128 + t] = s[t ^ 64];
}

int main() {
  Buffer<int> in(noise(256, 100));
  for (int n : {1, 97, 150, 192}) {
    Buffer<int> out(192);
    bounds_check<<<2, 96>>>(in.p, out.p, n);
    show("bounds check", out.get());
  }
  Buffer<int> a(96), b(256), c(384);
  scattered<<<1, 96>>>(a.p);
  show("scattered", a.get());
  shrinking<<<1, 256>>>(in.p, b.p);
  show("shrinking", b.get());
  whole_warps_and_blocks<<<3, 128>>>(c.p);
  show("whole warps and blocks", c.get());
}
