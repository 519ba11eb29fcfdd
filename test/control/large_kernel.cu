// A kernel that is large enough to be cut into segments computes what the host does.
// RUN: %cucc %s -o %t && CUCC_ENGINE=fibers %t
#include <cassert>

#define TIMES_4(x) x x x x
#define TIMES_512(x) TIMES_4(TIMES_4(TIMES_4(TIMES_4(x x))))

constexpr int kThreads = 8, kWords = 64;

// Values are carried around a large loop, through branches and into small loops. `t` has thousands
// of uses.
__host__ __device__ unsigned mix(unsigned *words, unsigned t, int rounds) {
  unsigned a = t, b = 1;
  const unsigned early = words[1] * 7;
  for (int round = 0; round < rounds; ++round) {
    TIMES_512(a = (a ^ t) * 33 + (b | t); b += words[(a + t) % kWords] ^ a >> t;
              if (b & t) words[a % kWords] = b;)
    TIMES_4(for (unsigned i = 0; i < a % 5; ++i) b = b * early + words[i];)
  }
  return a + b + early;
}

__global__ void run(unsigned (*words)[kWords], int rounds) {
  words[threadIdx.x][0] = mix(words[threadIdx.x], threadIdx.x, rounds);
}

int main() {
  unsigned (*words)[kWords], expected[kThreads][kWords];
  cudaMallocManaged(&words, sizeof expected);
  for (int t = 0; t < kThreads; ++t) {
    for (int i = 0; i < kWords; ++i)
      words[t][i] = expected[t][i] = t * 1000 + i * i;
    expected[t][0] = mix(expected[t], t, 3);
  }
  run<<<1, kThreads>>>(words, 3);
  const cudaError_t status = cudaDeviceSynchronize();
  assert(status == cudaSuccess && memcmp(words, expected, sizeof expected) == 0);
}
