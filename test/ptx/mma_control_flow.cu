// Accumulators keep their values through awkward control flow. Each kernel runs once with mma, and
// once with a reference made of shuffles.
// RUN: %cucc %s -o %t && %on-each-engine %t | FileCheck %s --match-full-lines
#include "case.h"

struct Fragment {
  int x[4];
};

struct Instruction {
  __device__ static Fragment mma(Fragment a, Fragment b, Fragment c) {
    asm("mma.sync.aligned.m16n8k16.row.col.s32.s8.s8.s32 {%0, %1, %2, %3}, {%4, %5}, {%6}, "
        "{%0, %1, %2, %3};"
        : "+r"(c.x[0]), "+r"(c.x[1]), "+r"(c.x[2]), "+r"(c.x[3])
        : "r"(a.x[0]), "r"(a.x[1]), "r"(b.x[2]));
    return c;
  }
};

struct Reference {
  __device__ static Fragment mma(Fragment a, Fragment b, Fragment c) {
    const int lane = threadIdx.x % 32;
#pragma unroll 1
    for (int k = 0; k < 4; ++k)
      for (int i = 0; i < 4; ++i)
        c.x[i] = __dp4a(__shfl_sync(~0u, a.x[i / 2], lane / 4 * 4 + k),
                        __shfl_sync(~0u, b.x[2], lane % 4 * 8 + i % 2 * 4 + k), c.x[i]);
    return c;
  }
};

__device__ Fragment seeded(unsigned seed) {
  const int word = (threadIdx.x + 64 * seed) * 2654435761u;
  return {{word, word >> 3, word >> 5, word >> 7}};
}

__device__ void record(unsigned *out, Fragment fragment) {
  for (int word : fragment.x)
    out[threadIdx.x] = 31 * out[threadIdx.x] + word;
}

// Fragments and their words change places, and an addend is needed after its product.
template <class With> __global__ void rotated(unsigned *out, const int *count) {
  Fragment a = seeded(1), c = seeded(2), d = seeded(3), old = c;
#pragma unroll 1
  for (int i = 0; i < *count; ++i) {
    old = c;
    const Fragment sum = With::mma(a, d, c);
    c = d;
    d = {{sum.x[1], sum.x[2], sum.x[3], sum.x[0]}};
    a = With::mma(a, a, a);
  }
  record(out, old);
  record(out, d);
}

// Warps take different cases, and leave at different times.
template <class With> __global__ void switched(unsigned *out, const int *count) {
  Fragment c = seeded(1), d = seeded(2);
#pragma unroll 1
  for (int i = threadIdx.x / 32; i < *count; ++i) {
    switch (i % 4) {
    case 0:
      c = With::mma(d, c, c);
      [[fallthrough]];
    case 1:
      d = With::mma(c, c, d);
      break;
    case 2:
      c.x[1] ^= d.x[2];
    }
    __syncthreads();
  }
  record(out, c);
  record(out, d);
}

// A flag that decides about a barrier is read between a product and the use of its result.
template <class With> __global__ void flagged(unsigned *out, const int *count) {
  const Fragment c = With::mma(seeded(1), seeded(2), seeded(3));
  if (*count > 0) {
    record(out, c);
    __syncthreads();
  }
  record(out, seeded(4));
}

template <auto kKernel> static std::vector<unsigned> outputOf() {
  Buffer<unsigned> out(64);
  Buffer<int> count(std::vector{7});
  kKernel<<<1, 64>>>(out.p, count.p);
  return out.get();
}

#define COMPARE(kernel)                                                                            \
  printf(#kernel " %s\n",                                                                          \
         outputOf<kernel<Instruction>>() == outputOf<kernel<Reference>>() ? "agrees" : "differs")

int main() {
  // CHECK: rotated agrees
  COMPARE(rotated);
  // CHECK: switched agrees
  COMPARE(switched);
  // CHECK: flagged agrees
  COMPARE(flagged);
}
