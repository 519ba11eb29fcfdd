// Per-thread state of many kinds survives barriers; loads are not repeated or moved across them.
// RUN: %check-core-case
#include "case.h"

struct Mixed {
  char c;
  double d;
  short v[3];
};

__global__ void many_types(int *out) {
  __shared__ int s[77];
  int t = threadIdx.x, a = t, b = -t;
  bool flag = t % 3 == 0;
  long long wide = (long long)t << 35;
  float4 vector = make_float4(t, t + 0.5f, 0, 0);
  Mixed mixed = {char(t), t * 0.25, {1, 2, 3}};
  int *target = flag ? &a : &b; // Points at another local.
  for (int round = 0; round < 3; ++round) {
    s[t] = a + b + t;
    __syncthreads();
    *target += s[76 - t];
    mixed.v[(t + round) % 3] += t;
    vector.z += vector.y;
    __syncthreads();
    int swap = a;
    a = b, b = swap, flag = !flag;
  }
  out[t] = a * 3 + b + flag + int(wide >> 33) + int(vector.z * 2) + mixed.c + int(mixed.d * 4) +
           mixed.v[0] * mixed.v[2];
}

// "before" cannot be recomputed after the barrier: the memory it came from has changed.
__global__ void stale_loads(int *data, int *out) {
  __shared__ int scalar;
  int t = threadIdx.x;
  if (t == 0)
    scalar = 5;
  __syncthreads();
  int before = data[t], uniform_before = scalar;
  __syncthreads();
  data[76 - t] = t;
  if (t == 76)
    scalar = 9;
  __syncthreads();
  out[t] = (before * 100 + data[t]) * 100 + uniform_before * 10 + scalar;
}

// A counter that starts uniform, and is then changed by some threads only.
__global__ void partly_uniform(int *out) {
  int counter = blockIdx.x, only_some;
  if (threadIdx.x > 40)
    only_some = threadIdx.x * 2;
  for (int i = 0; i < 4; ++i) {
    ++counter;
    __syncthreads();
    if (threadIdx.x % 4 == i)
      counter *= 10;
  }
  out[threadIdx.x] = threadIdx.x > 40 ? only_some + counter : counter;
}

int main() {
  Buffer<int> data(noise(77, 100)), out(77);
  many_types<<<1, 77>>>(out.p);
  show("many types", out.get());
  stale_loads<<<1, 77>>>(data.p, out.p);
  show("stale loads", out.get());
  partly_uniform<<<1, 77>>>(out.p);
  show("partly uniform", out.get());
}
