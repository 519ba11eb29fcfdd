// Every distribution of the device API, on every generator. Normals are compared to three places.
// RUN: %check-case -lcurand
#include "case.h"

#include <curand_kernel.h>
#include <curand_mtgp32_host.h>
#include <curand_mtgp32dc_p_11213.h>
#include <type_traits>

using U64 = unsigned long long;
constexpr int kThreads = 64, kRows = 40;

struct Tables {
  curandDiscreteDistribution_t small, large;
  curandDirectionVectors32_t *vectors32;
  curandDirectionVectors64_t *vectors64;
  curandStateMtgp32_t *twisters;
};

// A row holds exact bits for every thread, or a rounded real for the first four.
struct Rows {
  U64 *next;
  __device__ void operator()(U64 bits) { next[threadIdx.x] = bits, next += kThreads; }
  __device__ void exact(double x) { (*this)(__double_as_longlong(x)); }
  __device__ void rounded(double x) { (*this)(threadIdx.x < 4 ? llrint(x * 1000) : 0); }
  __device__ void count(unsigned n) { (*this)(threadIdx.x < 16 ? n : 0); }
};

template <class State> __device__ void drawSingles(State *state, Rows &rows, const Tables &tables) {
  rows(curand(state));
  rows.exact(curand_uniform(state)), rows.exact(curand_uniform_double(state));
  for (int i = 0; i < 3; ++i)
    rows.rounded(curand_normal(state)), rows.rounded(curand_normal_double(state));
  for (int i = 0; i < 2; ++i)
    rows.rounded(curand_log_normal(state, i, 0.5f)),
        rows.rounded(curand_log_normal_double(state, i, 0.5));
  rows(curand(state));
#pragma unroll 1
  for (double lambda : {0.5, 30.0, 700.0, 5000.0})
    rows.count(curand_poisson(state, lambda));
  rows.count(curand_discrete(state, tables.small));
  rows.count(curand_discrete(state, tables.large));
}

template <class State> __global__ void pseudo(Rows rows, Tables tables) {
  State state;
  curand_init(0x123456789, 0x7fffffe0 + threadIdx.x * threadIdx.x, threadIdx.x << 26 | 3, &state);
  rows.rounded(curand_normal2(&state).y), rows.rounded(curand_normal2_double(&state).y);
  rows.rounded(curand_log_normal2(&state, 1, 0.5f).x);
  rows.rounded(curand_log_normal2_double(&state, 1, 0.5).x);
  skipahead_sequence(~0ull - threadIdx.x, &state), skipahead(~0ull >> threadIdx.x, &state);
  if constexpr (std::is_same_v<State, curandStatePhilox4_32_10_t>) {
    rows(curand4(&state).z), rows.exact(curand_uniform4(&state).w);
    rows.exact(curand_uniform2_double(&state).y), rows.exact(curand_uniform4_double(&state).z);
    rows.rounded(curand_normal4(&state).z), rows.rounded(curand_normal4_double(&state).w);
    rows.rounded(curand_log_normal4(&state, 1, 0.5f).w);
    rows.count(curand_poisson4(&state, 9).y), rows.count(curand_discrete4(&state, tables.small).w);
  }
  drawSingles(&state, rows, tables);
}

__global__ void quasi32(Rows rows, Tables tables) {
  curandStateSobol32_t state;
  curand_init(tables.vectors32[threadIdx.x], 1000 * threadIdx.x + 7, &state);
  skipahead(77u, &state);
  drawSingles(&state, rows, tables);
}

__global__ void scrambled64(Rows rows, Tables tables) {
  curandStateScrambledSobol64_t state;
  curand_init(tables.vectors64[threadIdx.x], 0x9e3779b97f4a7c15 * threadIdx.x, 1ull << threadIdx.x,
              &state);
  drawSingles(&state, rows, tables);
}

__global__ void twister(Rows rows, Tables tables) {
  drawSingles(tables.twisters + 2, rows, tables);
}

static void run(const char *name, void (*kernel)(Rows, Tables), const Tables &tables) {
  Buffer<U64> results(kRows * kThreads);
  kernel<<<1, kThreads>>>({results.p}, tables);
  std::vector<U64> all = results.get();
  printf("%s:", name);
  for (int row = 0; row < kRows; ++row) {
    U64 hash = 0;
    for (int i = 0; i < kThreads; ++i)
      hash = hash * 0x100000001b3 + all[row * kThreads + i];
    if (hash)
      printf(" %04llx", hash % 65521);
  }
  printf("\n");
}

template <class T> static T *onDevice(const T *host, size_t count) {
  T *device;
  check(cudaMalloc(&device, count * sizeof(T)));
  if (host)
    check(cudaMemcpy(device, host, count * sizeof(T), cudaMemcpyHostToDevice));
  return device;
}

int main() {
  Tables tables;
  curandCreatePoissonDistribution(12.5, &tables.small);
  curandCreatePoissonDistribution(1e5, &tables.large);
  curandGetDirectionVectors32(&tables.vectors32, CURAND_DIRECTION_VECTORS_32_JOEKUO6);
  curandGetDirectionVectors64(&tables.vectors64, CURAND_DIRECTION_VECTORS_64_JOEKUO6);
  tables.vectors32 = onDevice(tables.vectors32, kThreads);
  tables.vectors64 = onDevice(tables.vectors64 + 3000, kThreads);
  auto *parameters = onDevice<mtgp32_kernel_params>(nullptr, 1);
  tables.twisters = onDevice<curandStateMtgp32_t>(nullptr, 3);
  curandMakeMTGP32Constants(mtgp32dc_params_fast_11213, parameters);
  curandMakeMTGP32KernelState(tables.twisters, mtgp32dc_params_fast_11213, parameters, 3,
                              5ull << 31);

  run("XORWOW", pseudo<curandState>, tables);
  run("Philox", pseudo<curandStatePhilox4_32_10_t>, tables);
  run("MRG32k3a", pseudo<curandStateMRG32k3a>, tables);
  run("Sobol32", quasi32, tables);
  run("scrambled Sobol64", scrambled64, tables);
  run("MTGP32", twister, tables);
  printf("%d\n", curandDestroyDistribution(tables.small));
}
