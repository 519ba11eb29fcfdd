// What the programs from random_kernels.py are made of.
#pragma once

#include "case.h"

struct Params {
  unsigned table[8];
};

// `alias` is `out` again. Each thread has 32 words of it to itself, in several layouts.
#define PARAMETERS                                                                                 \
  const unsigned *in, unsigned *out, const unsigned *alias, unsigned *sums, Params params, int n,  \
      int k

#define VARIABLES                                                                                  \
  const int tx = threadIdx.x, ty = threadIdx.y, bid = blockIdx.x;                                  \
  const int threads = blockDim.x * blockDim.y * blockDim.z, total = threads * gridDim.x;           \
  const int t = (threadIdx.z * blockDim.y + ty) * blockDim.x + tx;                                 \
  const int g = bid * threads + t, lane = t % 32;                                                  \
  auto *in8 = reinterpret_cast<const unsigned char *>(in);                                         \
  auto *in16 = reinterpret_cast<const unsigned short *>(in);                                       \
  auto *in64 = reinterpret_cast<const unsigned long long *>(in);                                   \
  unsigned u0 = in[g], u1 = t, u2 = k, u3 = 7, local[6] = {1, 2, u0, 4, 5, 6};                     \
  unsigned long long wide = in64[t];                                                               \
  unsigned short half = u0 >> 9;                                                                   \
  unsigned char byte = g;                                                                          \
  float f0 = t * 0.25f, f1 = 1.5f;                                                                 \
  double d0 = bid

#define SHARED(size)                                                                               \
  __shared__ unsigned shared[size], bins[8];                                                       \
  shared[t] = u0;                                                                                  \
  for (int bin = t; bin < 8; bin += threads)                                                       \
    bins[bin] = 0;                                                                                 \
  __syncthreads()

#define FINISH                                                                                     \
  out[26 * total + g] = u0 + 3 * u1 + 5 * u2 + 7 * u3 + half + byte + wide + (wide >> 32) +        \
                        local[2] + bitsOf(f0) + 3 * bitsOf(f1) + 5 * bitsOf(d0)

#define FINISH_BINS                                                                                \
  __syncthreads();                                                                                 \
  out[27 * total + g] = bins[t % 8]

/// The engines may differ in the payload of a NaN.
__device__ inline unsigned bitsOf(float value) {
  return value == value ? __float_as_uint(value) : 1;
}
__device__ inline unsigned fold(uint4 v) { return v.x + 3 * v.y + 5 * v.z + 7 * v.w; }
__device__ inline unsigned fold(uint3 v) { return v.x + 3 * v.y + 5 * v.z; }
__device__ inline unsigned fold(uchar4 v) { return v.x + 3 * v.y + 5 * v.w; }

/// Recursive, so that it stays a call.
__device__ inline unsigned outlined(unsigned a, unsigned b) {
  return (b & 3) == 0 ? a + threadIdx.x : 3 * outlined(a ^ b, b - 1) + outlined(a, 0) / 2;
}

inline void run(int seed, void (*kernel)(PARAMETERS), dim3 block) {
  static const Buffer<unsigned> in([] {
    std::vector<unsigned> words(1 << 18);
    unsigned state = 1;
    for (unsigned &word : words)
      state = state * 1664525u + 1013904223u, word = state ^ state >> 13;
    return words;
  }());
  const int blocks = 3, total = blocks * block.x * block.y * block.z;
  unsigned hash = 0;
  for (const int k : {16, 1 + seed % 37}) {
    const Buffer<unsigned> out(32 * total), sums(16);
    kernel<<<blocks, block>>>(in.p, out.p, out.p, sums.p, {{3, 1, 4, 1, 5, 9, 2, 6}},
                              total - total * (k % 3) / 5, k);
    for (const Buffer<unsigned> *buffer : {&out, &sums})
      for (const unsigned word : buffer->get())
        hash = (hash ^ word) * 16777619u + (hash >> 15);
  }
  printf("kernel %d: %08x\n", seed, hash);
}
