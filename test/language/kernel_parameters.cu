// By-value parameters: mixed sizes, padding, over-alignment, 4 KB and 16 KB, a copy per thread.
// RUN: %check-core-case
#include "case.h"

#include <cstdint>

struct Empty {};
struct Padded {
  char c;
  double d;
  short s;
};
struct alignas(64) Aligned {
  int v[3];
};
template <int N> struct Large {
  int v[N];
};

__global__ void mixed(long long *out, char a, double b, Empty, short c, Padded p, bool d, float4 e,
                      unsigned char f, Aligned g, long long h) {
  long long all[] = {a, (long long)b, c, p.c, (long long)p.d, p.s, d, (long long)e.w, f, g.v[2], h};
  out[threadIdx.x] = all[threadIdx.x];
}

__device__ __noinline__ int misalignment(const void *p) { return uintptr_t(p) % 64; }
__global__ void aligned(int *out, char, Aligned a) {
  out[threadIdx.x] = misalignment(&a) * 1000 + a.v[threadIdx.x];
}

template <int N> __global__ void large(int *out, Large<N> big) {
  for (int i = threadIdx.x; i < N; i += blockDim.x)
    out[threadIdx.x] += big.v[i];
}

// Writing to a parameter changes only the writer's copy, in this block and in later ones.
__global__ void modify(int *out, Large<8> s, int n) {
  s.v[threadIdx.x % 8] += 100;
  n += threadIdx.x;
  __syncthreads();
  for (int i = 0; i < 8; ++i)
    n += s.v[i] * (i + 1);
  out[blockIdx.x * blockDim.x + threadIdx.x] = n;
}

__device__ __noinline__ int pick(const Large<8> &s, int i) { return s.v[i]; }
__global__ void grid_constant(int *out, const __grid_constant__ Large<8> s) {
  out[threadIdx.x] = pick(s, 7 - threadIdx.x);
}

template <int N> void run_large(const char *label) {
  Large<N> big;
  for (int i = 0; i < N; ++i)
    big.v[i] = i * 3 + 1;
  Buffer<int> out(5);
  large<<<1, 5>>>(out.p, big);
  big.v[0] = -1; // The launch has already copied it.
  show(label, out.get());
}

int main() {
  Buffer<long long> wide(11);
  mixed<<<1, 11>>>(wide.p, -3, 1e10, {}, -300, {'x', 77.0, -5}, true, {1, 2, 3, 4}, 250,
                   {{7, 8, 9}}, -(1ll << 40));
  show("mixed", wide.get());
  Buffer<int> three(3), many(120), eight(8);
  aligned<<<1, 3>>>(three.p, 0, {{4, 5, 6}});
  show("over-aligned", three.get());
  run_large<1000>("4000 bytes");
  run_large<4096>("16384 bytes");
  Large<8> s = {{1, 2, 3, 4, 5, 6, 7, 8}};
  modify<<<3, 40>>>(many.p, s, 1);
  show("modified copies", many.get());
  grid_constant<<<1, 8>>>(eight.p, s);
  show("grid constant", eight.get());
}
