// This kernel, once generated at random, stores bytes under a mask of 8 lanes that is spilled, which
// must not widen the store. Its arithmetic is there to use up the registers.
// RUN: %cucc -w %s -o %t
// RUN: %on-each-engine %t | FileCheck %s
// CHECK-COUNT-2: out: {{.*}} hash=
#include "case.h"

struct Params {
  unsigned table[8];
};

/// The engines may differ in the payload of a NaN.
__device__ inline unsigned bitsOf(float value) {
  return value == value ? __float_as_uint(value) : 1;
}

/// Recursive, so that it stays a call.
__device__ inline unsigned outlined(unsigned a, unsigned b) {
  return (b & 3) == 0 ? a + threadIdx.x : 3 * outlined(a ^ b, b - 1) + outlined(a, 0) / 2;
}

#define FINISH                                                                                     \
  out[26 * total + g] = u0 + 3 * u1 + 5 * u2 + 7 * u3 + half + byte + wide + (wide >> 32) +        \
                        local[2] + bitsOf(f0) + 3 * bitsOf(f1) + 5 * bitsOf(d0)

__global__ void storeBytes(const unsigned *in, unsigned *out, const unsigned *alias, unsigned *sums,
                           Params params, int n, int k) {
  const int tx = threadIdx.x, ty = threadIdx.y, bid = blockIdx.x;
  const int threads = blockDim.x * blockDim.y * blockDim.z, total = threads * gridDim.x;
  const int t = (threadIdx.z * blockDim.y + ty) * blockDim.x + tx;
  const int g = bid * threads + t, lane = t % 32;
  auto *in64 = reinterpret_cast<const unsigned long long *>(in);
  unsigned u0 = in[g], u1 = t, u2 = k, u3 = 7, local[6] = {1, 2, u0, 4, 5, 6};
  unsigned long long wide = in64[t];
  unsigned short half = u0 >> 9;
  unsigned char byte = g;
  float f0 = t * 0.25f, f1 = 1.5f;
  double d0 = bid;
  __shared__ unsigned shared[45], bins[8];
  shared[t] = u0;
  for (int bin = t; bin < 8; bin += threads)
    bins[bin] = 0;
  __syncthreads();
  f1 = atanf(0.37f);
  atomicMax(&sums[8 + bid % 8], (unsigned)u1);
  out[2 * total + g] += (unsigned)(ty * k + tx);
  if ((k == 19) && (0.37f != d0)) {
    FINISH;
    return;
  }
  for (int i1 = g; i1 < 2 * n; i1 += total + 100) {
    for (int i3 = 0; i3 < bid + 1; ++i3) {
      for (int i5 = 0; i5 < 3; ++i5) {
        atomicXor(&bins[((unsigned)u2 - (unsigned)16) % 8],
                  outlined((unsigned)u1, min((unsigned)u2, (unsigned)byte)));
        ((unsigned char *)(out + 16 * total))[2 * total + g] +=
            (((unsigned)i1 * (unsigned)28) -
             (unsigned)((int)(unsigned)39 >> ((unsigned)wide & 63)));
        if (((unsigned)u0 & 8) != 0)
          continue;
        out[18 * total + g * 7 + 2] += ((unsigned)u2 % 7);
      }
      if (((int)(in[bid] & 15) < (int)(in[bid] & 15)) && (bid == bid)) {
        FINISH;
        return;
      }
      out[6 * total + total - 1 - g] ^= ((unsigned)__popc((unsigned)half) ^
                                         outlined((unsigned)half, (unsigned)(int)(in[bid] & 15)));
    }
    local[(unsigned)in64[(i1 >> 4)] % 6] +=
        (((unsigned)byte << ((unsigned)u1 & 63)) + ((unsigned)wide * (unsigned)28));
    if ((lane ^ k) != 64)
      continue;
    local[(unsigned)(wide / ((unsigned)(wide / ((unsigned)half | 1)) | 1)) % 6] +=
        (unsigned)(t ^ 3);
  }
  FINISH;
}

int main() {
  std::vector<unsigned> words(1 << 12);
  unsigned state = 1;
  for (unsigned &word : words)
    state = state * 1664525u + 1013904223u, word = state ^ state >> 13;
  const Buffer<unsigned> in(words);
  const int total = 3 * 45;
  for (const int k : {16, 19}) {
    const Buffer<unsigned> out(32 * total), sums(16);
    storeBytes<<<3, dim3(5, 9)>>>(in.p, out.p, out.p, sums.p, {}, total - total * (k % 3) / 5, k);
    show("out", out.get());
    show("sums", sums.get());
  }
}
