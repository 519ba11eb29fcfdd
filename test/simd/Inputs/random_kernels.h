// What the programs from random_kernels.py are made of.
#pragma once

#include "case.h"

#include <numeric>
#include <unistd.h>

struct Params {
  unsigned table[8];
};

// `alias` is `out` again. Each thread has 32 words of it to itself, in several layouts.
// `cells` holds the locks, flags and boxes that lie in global memory.
#define PARAMETERS                                                                                 \
  const unsigned *in, unsigned *out, const unsigned *alias, unsigned *sums, unsigned *cells,       \
      Params params, int n, int k

#define VARIABLES                                                                                  \
  const int tx = threadIdx.x, ty = threadIdx.y, bid = blockIdx.x;                                  \
  const int threads = blockDim.x * blockDim.y * blockDim.z, total = threads * gridDim.x;           \
  const int t = (threadIdx.z * blockDim.y + ty) * blockDim.x + tx;                                 \
  const int g = bid * threads + t, lane = t % 32;                                                  \
  auto *in8 = reinterpret_cast<const unsigned char *>(in);                                         \
  auto *in16 = reinterpret_cast<const unsigned short *>(in);                                       \
  auto *in64 = reinterpret_cast<const unsigned long long *>(in);                                   \
  unsigned u0 = in[g], u1 = t, u2 = k, u3 = 7, drawn = 0, local[6] = {1, 2, u0, 4, 5, 6};          \
  unsigned long long wide = in64[t];                                                               \
  unsigned short half = u0 >> 9;                                                                   \
  unsigned char byte = g;                                                                          \
  float f0 = t * 0.25f, f1 = 1.5f;                                                                 \
  double d0 = bid

#define SHARED(size)                                                                               \
  __shared__ unsigned shared[size], bins[8];                                                       \
  shared[t] = u0;                                                                                  \
  for (int bin = t; bin < 8; bin += size)                                                          \
  bins[bin] = 0

#define SHARED_ROWS(size)                                                                          \
  extern __shared__ unsigned dynamic[];                                                            \
  __shared__ unsigned single[size], pair[2][size], *table[size];                                   \
  __shared__ struct {                                                                              \
    char tag;                                                                                      \
    unsigned row[size];                                                                            \
  } nest;                                                                                          \
  single[t] = 1, pair[0][t] = 2, pair[1][t] = 3, nest.row[t] = 4, dynamic[t] = 5

#define FINISH                                                                                     \
  out[31 * total + g] = drawn;                                                                     \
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

__device__ inline unsigned mix(unsigned x) { return (x ^ x >> 7) * (x | 0x9e3779b1u); }
__device__ inline volatile unsigned &asVolatile(unsigned &word) { return word; }
__device__ inline unsigned sharedAddress(const void *p) { return __cvta_generic_to_shared(p); }

struct Rows {
  int tag;
  unsigned *row[2];
};
__device__ __noinline__ inline unsigned *rowOf(Rows rows, int which) { return rows.row[which]; }

__device__ inline unsigned loadVolatile(const unsigned *word) {
  unsigned value;
  asm volatile("ld.volatile.u32 %0, [%1];" : "=r"(value) : "l"(word) : "memory");
  return value;
}
__device__ inline unsigned loadAcquire(const unsigned *word) {
  unsigned value;
  asm volatile("ld.acquire.gpu.u32 %0, [%1];" : "=r"(value) : "l"(word) : "memory");
  return value;
}

/// Tries to take a lock whose word is odd while it is held.
__device__ inline bool tryEvenToOdd(unsigned *word) {
  const unsigned even = asVolatile(*word) & ~1u;
  return atomicCAS(word, even, even + 1) == even;
}
__device__ inline bool tryTakePermit(unsigned *taken, unsigned permits) {
  const unsigned seen = asVolatile(*taken);
  return seen < permits && atomicCAS(taken, seen, seen + 1) == seen;
}

__device__ inline void initMbarrier(unsigned long long *barrier, unsigned count) {
  asm volatile("mbarrier.init.shared.b64 [%0], %1;" ::"r"(sharedAddress(barrier)), "r"(count)
               : "memory");
}
__device__ inline unsigned long long arriveAtMbarrier(unsigned long long *barrier) {
  unsigned long long phase;
  asm volatile("mbarrier.arrive.shared.b64 %0, [%1];"
               : "=l"(phase)
               : "r"(sharedAddress(barrier))
               : "memory");
  return phase;
}
__device__ inline bool hasPhaseEnded(unsigned long long *barrier, unsigned long long phase) {
  unsigned ended;
  asm volatile("{ .reg .pred p; mbarrier.test_wait.shared.b64 p, [%1], %2; selp.u32 %0, 1, 0, p; }"
               : "=r"(ended)
               : "r"(sharedAddress(barrier)), "l"(phase)
               : "memory");
  return ended;
}

/// Runs kernels and prints their hashes. The command line `FIRST SECONDS` skips the seeds below
/// FIRST, and has SIGALRM end the program when one kernel takes longer than SECONDS.
class Runner {
public:
  Runner(int argc, char **argv)
      : firstSeed(argc > 1 ? atoi(argv[1]) : 0), seconds(argc > 2 ? atoi(argv[2]) : 0) {}

  void operator()(int seed, void (*kernel)(PARAMETERS), dim3 block, int globalWords) const {
    if (seed < firstSeed)
      return;
    alarm(seconds);
    const int blocks = 3, threads = block.x * block.y * block.z, total = blocks * threads;
    unsigned hash = 0;
    for (const int k : {16, 1 + seed % 37}) {
      const Buffer<unsigned> out(32 * total), sums(16), cells(globalWords);
      kernel<<<blocks, block, threads * sizeof(unsigned)>>>(in.p, out.p, out.p, sums.p, cells.p,
                                                            {{3, 1, 4, 1, 5, 9, 2, 6}},
                                                            total - total * (k % 3) / 5, k);
      // Which thread drew what is not fixed, so only the sum of that row counts.
      std::vector<unsigned> words = out.get();
      const auto drawn = words.begin() + 31 * total;
      *drawn = std::accumulate(drawn, words.end(), 0u);
      words.erase(drawn + 1, words.end());
      for (const std::vector<unsigned> &part : {words, sums.get()})
        for (const unsigned word : part)
          hash = (hash ^ word) * 16777619u + (hash >> 15);
    }
    printf("kernel %d: %08x\n", seed, hash);
    fflush(stdout);
  }

private:
  static std::vector<unsigned> inputWords() {
    std::vector<unsigned> words(1 << 18);
    unsigned state = 1;
    for (unsigned &word : words)
      state = state * 1664525u + 1013904223u, word = state ^ state >> 13;
    return words;
  }

  const int firstSeed, seconds;
  const Buffer<unsigned> in{inputWords()};
};
