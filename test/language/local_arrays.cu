// Per-thread arrays: dynamic indices, escaping addresses, byte access and a 16 KB frame.
// RUN: %check-core-case
#include "case.h"

__device__ __noinline__ void insertion_sort(int *v, int n) {
  for (int i = 1; i < n; ++i) {
    int x = v[i], j = i;
    for (; j > 0 && v[j - 1] > x; --j)
      v[j] = v[j - 1];
    v[j] = x;
  }
}

__global__ void medians(const int *in, int *out) {
  int v[17], n = threadIdx.x % 17 + 1;
  for (int i = 0; i < n; ++i)
    v[i] = in[threadIdx.x * 17 + i];
  insertion_sort(v, n);
  out[threadIdx.x] = v[n / 2];
}

__global__ void histograms(const int *in, int *out) {
  unsigned char bins[3][5] = {};
  for (int i = 0; i < 17; ++i)
    ++bins[i % 3][in[threadIdx.x * 17 + i] % 5];
  out[threadIdx.x] = bins[threadIdx.x % 3][threadIdx.x % 5] * 10 + bins[0][0];
}

// A thread's array is contiguous in its own view, whatever layout the lanes share.
__global__ void bytes(int *out) {
  int t = threadIdx.x;
  unsigned words[4] = {0x03020100u + t, 0x07060504u, 0x0b0a0908u, 0x0f0e0d0cu};
  unsigned char *p = reinterpret_cast<unsigned char *>(words);
  p[t % 16] ^= 0x40;
  unsigned unaligned;
  memcpy(&unaligned, p + t % 13, 4);
  out[t] = unaligned + int(&words[t % 4] - words);
}

__global__ void big_frame(int *out) {
  int v[4096];
  for (int i = 0; i < 4096; ++i)
    v[i] = (i * 5 + threadIdx.x) % 4096;
  __syncthreads();
  int at = threadIdx.x;
  for (int i = 0; i < 50; ++i)
    at = v[at];
  out[threadIdx.x] = at;
}

int main() {
  Buffer<int> in(noise(70 * 17, 1000)), out(70), wide(256);
  medians<<<1, 70>>>(in.p, out.p);
  show("medians", out.get());
  histograms<<<1, 70>>>(in.p, out.p);
  show("histograms", out.get());
  bytes<<<1, 70>>>(out.p);
  show("bytes", out.get());
  big_frame<<<1, 256>>>(wide.p);
  show("big frame", wide.get());
}
