// Exact cuRAND device sequences for XORWOW, Philox and MRG32k3a by seed, subsequence and offset.
// RUN: %check-case
#include <cstdio>
#include <curand_kernel.h>

struct Start {
  unsigned long long seed, subsequence, offset;
};
struct Draws {
  unsigned first[5], skipped;
  float uniform, normal;
};
const int count = 7;

template <class State> __global__ void draw(const Start *starts, Draws *draws) {
  Start start = starts[threadIdx.x];
  Draws &d = draws[threadIdx.x];
  State state;
  curand_init(start.seed, start.subsequence, start.offset, &state);
  for (unsigned &value : d.first)
    value = curand(&state);
  skipahead(1001ULL, &state);
  d.skipped = curand(&state);
  d.uniform = curand_uniform(&state);
  d.normal = curand_normal(&state);
}

template <class State> static void show(const char *what) {
  const Start starts[count] = {{0, 0, 0},
                               {1234, 0, 0},
                               {1234, 0, 3},
                               {1234, 1, 0},
                               {1234, 70000, 5},
                               {0xfedcba9876543210, 0, 0},
                               {7, 1ULL << 33, (1ULL << 34) + 1}};
  Start *dev_starts;
  Draws *dev_draws, draws[count];
  cudaMalloc(&dev_starts, sizeof starts);
  cudaMalloc(&dev_draws, sizeof draws);
  cudaMemcpy(dev_starts, starts, sizeof starts, cudaMemcpyHostToDevice);
  draw<State><<<1, count>>>(dev_starts, dev_draws);
  cudaError_t e = cudaMemcpy(draws, dev_draws, sizeof draws, cudaMemcpyDeviceToHost);
  printf("%s: %s, state of %zu bytes\n", what, cudaGetErrorName(e), sizeof(State));
  for (int i = 0; i < count; i++) {
    printf("  seed=%llx subsequence=%llu offset=%llu\n   ", starts[i].seed, starts[i].subsequence,
           starts[i].offset);
    for (unsigned value : draws[i].first)
      printf(" %08x", value);
    printf(" skipped=%08x uniform=%.3f normal=%.2f\n", draws[i].skipped, draws[i].uniform,
           draws[i].normal);
  }
}

int main() {
  show<curandStateXORWOW_t>("XORWOW");
  show<curandStatePhilox4_32_10_t>("Philox");
  show<curandStateMRG32k3a_t>("MRG32k3a");
  return 0;
}
