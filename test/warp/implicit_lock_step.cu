// Lanes of a warp that pass values through memory with neither volatile nor __syncwarp.
// RUN: %check-case
// FINDS: race
// NATIVE-ONLY: the source output keeps only volatile accesses in step
#include "case.h"

__global__ void swap_with_neighbour(const int *in, int *out) {
  __shared__ int s[96];
  s[threadIdx.x] = in[threadIdx.x];
  out[threadIdx.x] = s[threadIdx.x ^ 17];
}

__global__ void scan_in_place(const int *in, int *out, int width) {
  __shared__ int s[96];
  const int t = threadIdx.x;
  s[t] = in[t];
  __syncthreads();
  for (int step = 1; step < width; step *= 2)
    if (t % 32 >= step)
      s[t] += s[t - step];
  out[t] = s[t];
}

__global__ void broadcast_from_last(const int *in, int *out) {
  __shared__ int last[3];
  const int t = threadIdx.x;
  if (t % 32 == 31)
    last[t / 32] = in[t];
  out[t] = last[t / 32] - in[t];
}

__global__ void count_after_clearing(const int *in, int *out) {
  __shared__ int bins[32];
  bins[threadIdx.x] = 0;
  atomicAdd(&bins[in[threadIdx.x] % 32], 1);
  out[threadIdx.x] = bins[threadIdx.x];
}

// Rows that the SIMD engine would otherwise pad.
__global__ void transpose(const int *in, int *out) {
  __shared__ int s[5][5];
  s[threadIdx.y][threadIdx.x] = in[threadIdx.y * 5 + threadIdx.x];
  out[threadIdx.y * 5 + threadIdx.x] = s[threadIdx.x][threadIdx.y];
}

__global__ void leader_reads_global(const int *in, int *work, int *out, int count) {
  work[threadIdx.x] = in[threadIdx.x] * 3;
  if (threadIdx.x == 0)
    for (int i = 0; i < count; ++i)
      out[i] = work[count - 1 - i];
}

int main() {
  Buffer<int> in(noise(96, 100)), out(96), work(32), few(32);
  swap_with_neighbour<<<1, 96>>>(in.p, out.p);
  show("swap", out.get());
  scan_in_place<<<1, 96>>>(in.p, out.p, 32);
  show("scan", out.get());
  broadcast_from_last<<<1, 96>>>(in.p, out.p);
  show("broadcast", out.get());
  count_after_clearing<<<1, 32>>>(in.p, few.p);
  show("count", few.get());
  transpose<<<1, dim3(5, 5)>>>(in.p, few.p);
  show("transpose", few.get());
  leader_reads_global<<<1, 32>>>(in.p, work.p, few.p, 32);
  show("leader", few.get());
}
