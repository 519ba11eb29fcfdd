// Barriers in counted, nested and data-dependent loops, with uniform break and continue.
// RUN: %check-core-case
#include "case.h"

__global__ void scan(const int *in, int *out) {
  extern __shared__ int s[];
  int t = threadIdx.x;
  s[t] = in[t];
  for (int step = 1; step < blockDim.x; step *= 2) {
    __syncthreads();
    int left = t >= step ? s[t - step] : 0;
    __syncthreads();
    s[t] += left;
  }
  out[t] = s[t];
}

// The trip counts differ from block to block and are zero in block 0.
__global__ void nested(int *out) {
  __shared__ int s[50];
  int t = threadIdx.x, v = t;
  for (int i = 0; i < blockIdx.x; ++i) {
    for (int j = i; j < 5; ++j) {
      if (j == 2)
        continue;
      s[t] = v + j;
      __syncthreads();
      v = (v * 3 + s[(t + 17 + i) % 50]) % 1009;
      __syncthreads();
      if (i + j == 5)
        break;
    }
  }
  out[blockIdx.x * 50 + t] = v;
}

// The exit condition comes from shared memory, so it is uniform but not provably so.
__global__ void until_sorted(const int *in, int *out) {
  __shared__ int s[66], swapped;
  int t = threadIdx.x;
  s[t] = in[t], s[t + 33] = in[t + 33];
  for (int round = 0; round < 100; ++round) {
    if (t == 0)
      swapped = 0;
    for (int i = 2 * t; i < 2 * t + 2; ++i) {
      __syncthreads();
      if (i + 1 < 66 && s[i] > s[i + 1]) {
        int x = s[i];
        s[i] = s[i + 1], s[i + 1] = x, swapped = 1;
      }
    }
    __syncthreads();
    if (!swapped)
      break;
    __syncthreads();
  }
  out[t] = s[t], out[t + 33] = s[t + 33];
}

int main() {
  Buffer<int> in(noise(1024, 100));
  for (int n : {1, 7, 33, 1000, 1024}) {
    Buffer<int> out(n);
    scan<<<1, n, n * sizeof(int)>>>(in.p, out.p);
    show("scan", out.get());
  }
  Buffer<int> a(250), b(66);
  nested<<<5, 50>>>(a.p);
  show("nested", a.get());
  until_sorted<<<1, 33>>>(in.p, b.p);
  show("until sorted", b.get());
}
