// Times cuRAND beside the C++ library's generator on all cores.
// Usage: cucc -O2 -Xcompiler -fopenmp bench/random/timings.cu -lcurand -run
#include <chrono>
#include <cstdio>
#include <curand_kernel.h>
#include <functional>
#include <random>

constexpr int kCount = 1 << 24, kThreads = 1 << 16, kEach = kCount / kThreads;

static double leastNanoseconds(const std::function<void()> &work, int rounds = 5) {
  double least = 1e300;
  while (rounds--) {
    const auto start = std::chrono::steady_clock::now();
    work();
    if (cudaDeviceSynchronize())
      exit(1);
    least = std::min(
        least,
        std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count());
  }
  return least;
}

template <class Distribution> static double inPlainLoop(float *out) {
  return leastNanoseconds(
             [=] {
#pragma omp parallel for
               for (int part = 0; part < 64; ++part) {
                 std::mt19937 generator(part);
                 Distribution distribution;
                 for (int i = 0; i < kCount / 64; ++i)
                   out[part * (kCount / 64) + i] = distribution(generator);
               }
             },
             2) /
         kCount;
}

static void timeHostApi(const char *name, curandRngType_t type, float *out) {
  curandGenerator_t generator;
  curandCreateGenerator(&generator, type);
  const double first = leastNanoseconds([=] { curandGenerateUniform(generator, out, 1 << 20); }, 1);
  printf("| Host API, %s | %.2f | %.2f | %.1f ms for the first 2^20; %.2f us for 64 |\n", name,
         leastNanoseconds([=] { curandGenerateUniform(generator, out, kCount); }) / kCount,
         leastNanoseconds([=] { curandGenerateNormal(generator, out, kCount, 0, 1); }) / kCount,
         first / 1e6,
         leastNanoseconds([=] { curandGenerateUniform(generator, out, 64); }, 1000) / 1e3);
  curandDestroyGenerator(generator);
}

template <class State> __global__ void start(State *states) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  curand_init(1, i, 0, states + i);
}

template <class State, bool kIsNormal> __global__ void sum(State *states, float *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  State state = states[i];
  float total = 0;
  for (int k = 0; k < kEach; ++k)
    total += kIsNormal ? curand_normal(&state) : curand_uniform(&state);
  states[i] = state;
  out[i] = total;
}

template <class State> static void timeDeviceApi(const char *name, float *out) {
  State *states;
  cudaMalloc(&states, kThreads * sizeof(State));
  const double starting = leastNanoseconds([=] { start<<<kThreads / 256, 256>>>(states); }, 20);
  printf("| Device API, %s | %.2f | %.2f | %.0f ns for each `curand_init` |\n", name,
         leastNanoseconds([=] { sum<State, false><<<kThreads / 256, 256>>>(states, out); }, 20) /
             kCount,
         leastNanoseconds([=] { sum<State, true><<<kThreads / 256, 256>>>(states, out); }, 20) /
             kCount,
         starting / kThreads);
  cudaFree(states);
}

int main() {
  float *out;
  cudaMallocManaged(&out, kCount * sizeof(float));
  cudaMemset(out, 0, kCount * sizeof(float));
  printf("| Generator | Uniform (ns) | Normal (ns) | Also |\n| --- | --- | --- | --- |\n");
  timeHostApi("XORWOW", CURAND_RNG_PSEUDO_XORWOW, out);
  timeHostApi("Philox", CURAND_RNG_PSEUDO_PHILOX4_32_10, out);
  timeHostApi("MRG32k3a", CURAND_RNG_PSEUDO_MRG32K3A, out);
  timeHostApi("MTGP32", CURAND_RNG_PSEUDO_MTGP32, out);
  timeHostApi("MT19937", CURAND_RNG_PSEUDO_MT19937, out);
  timeHostApi("Sobol32", CURAND_RNG_QUASI_SOBOL32, out);
  timeDeviceApi<curandStateXORWOW>("XORWOW", out);
  timeDeviceApi<curandStatePhilox4_32_10>("Philox", out);
  timeDeviceApi<curandStateMRG32k3a>("MRG32k3a", out);
  printf("| `std::mt19937` with OpenMP | %.2f | %.2f | |\n",
         inPlainLoop<std::uniform_real_distribution<float>>(out),
         inPlainLoop<std::normal_distribution<float>>(out));
}
