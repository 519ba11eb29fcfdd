// Values that are no ordinary vector lanes, in divergent code and across a barrier.
// RUN: %cucc %s -o %t && %on-each-engine %t | FileCheck %s
// CHECK-COUNT-5: (n=100 hash={{[0-9a-f]+}})
#include "case.h"

struct Mixed {
  bool flag;
  short pair[2];
  double real;
  const int *pointer;
};
struct __attribute__((packed)) Packed {
  char tag;
  int value;
  unsigned bits : 3, more : 21;
};
using Ints = int __attribute__((vector_size(16)));

__device__ __noinline__ Mixed deeper(Mixed from, int depth) {
  from.pair[depth & 1] += depth;
  if (depth == 0)
    return from;
  Mixed result = deeper(from, depth - 1);
  result.real += from.pair[0];
  return result;
}

__global__ void wide(int *out) {
  const int t = threadIdx.x;
  __int128 product = __int128(t - 50) << 70 | 12345;
  if (t % 3)
    product = product * product / (t + 7) + product % 1000003;
  __syncthreads();
  int sum;
  const bool overflows = __builtin_add_overflow(t * 20000000, 1000000000, &sum);
  out[t] = int(product >> 64) ^ int(product) ^ overflows ^ int((1LL << 50) * t / (t % 5 - 2) >> 30);
}

__global__ void aggregates(int *out) {
  const int t = threadIdx.x;
  Mixed mixed{t > 40, {short(t), 2}, t * 0.5, out};
  if (t & 1)
    mixed = deeper(mixed, t % 4);
  __syncthreads();
  out[t] = mixed.flag + mixed.pair[t & 1] + int(mixed.real) + (mixed.pointer == out);
}

__global__ void packed(int *out) {
  __shared__ Packed cells[100];
  const int t = threadIdx.x;
  cells[t] = {char(t), t * 1001, unsigned(t) & 7, unsigned(t) * 999};
  __syncthreads();
  const Packed other = cells[99 - t];
  out[t] = other.tag + other.value + other.bits + other.more;
}

__global__ void shortVectors(int *out) {
  const int t = threadIdx.x;
  Ints vector = {t, 1, 2, t * t};
  for (int trip = 0; trip < t % 4; ++trip)
    vector = vector * 3 + __builtin_shufflevector(vector, vector, 3, 2, 1, 0);
  __syncthreads();
  vector[t % 4] += 5;
  out[t] = vector[(t / 4) % 4] + int(__builtin_bit_cast(__int128, vector) >> 48);
}

__global__ void copies(int *out) {
  __shared__ char text[100][40];
  const int t = threadIdx.x;
  char own[90];
  memset(own, t, sizeof own);
  memcpy(text[t], own + t % 7, t % 40);
  memset(text[t] + t % 40, 1, 40 - t % 40);
  __syncthreads();
  memcpy(own + 3, text[99 - t], 40);
  out[t] = own[t % 90] + own[42];
}

int main() {
  Buffer<int> out(100);
  for (auto kernel : {wide, aggregates, packed, shortVectors, copies}) {
    kernel<<<1, 100>>>(out.p);
    show("result", out.get());
  }
}
