// The order of each host generator's numbers over calls of mixed kinds, offsets, seeds and graphs.
// Normal numbers are compared to three places, and the rest exactly.
// RUN: %cucc %s -lcurand -o %t && %t | diff - %S/host_sequences.expected
#include "case.h"

#include <cmath>
#include <cstring>
#include <curand.h>

constexpr size_t kMany = 300006;

class Calls {
public:
  Calls(const char *name, curandRngType_t type, curandOrdering_t ordering)
      : isWide(type == CURAND_RNG_QUASI_SOBOL64) {
    check(cudaMalloc(&memory, kMany * 8));
    check(cudaStreamCreate(&stream));
    curandCreateGenerator(&generator, type);
    curandSetStream(generator, stream);
    curandSetGeneratorOrdering(generator, ordering);
    curandSetPseudoRandomGeneratorSeed(generator, 0x123456789a);
    curandSetQuasiRandomGeneratorDimensions(generator, 3);
    printf("%s:", name);
  }
  ~Calls() {
    printf("\n");
    curandDestroyGenerator(generator);
    cudaFree(memory);
  }

  void integers(size_t count) {
    if (isWide)
      exact<unsigned long long>(curandGenerateLongLong, count);
    else
      exact<unsigned>(curandGenerate, count);
  }

  void everyKind(size_t count) {
    integers(count);
    exact<float>(curandGenerateUniform, count);
    rounded<float>(curandGenerateNormal, count);
    exact<double>(curandGenerateUniformDouble, count + 3);
    rounded<double>(curandGenerateLogNormalDouble, count);
    for (double lambda : {7.5, 100.0})
      exact<unsigned>(curandGeneratePoisson, count, lambda);
    exact<unsigned>(curandGeneratePoisson, 6, 9000.0);
  }

  void launchGraphTwice() {
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    check(cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed));
    curandGenerateUniform(generator, static_cast<float *>(memory), 12);
    check(cudaStreamEndCapture(stream, &graph));
    check(cudaGraphInstantiate(&executable, graph, 0));
    for (int i = 0; i < 2; ++i) {
      check(cudaGraphLaunch(executable, stream));
      printHash(fetch<float>(12));
    }
  }

  curandGenerator_t generator;

private:
  template <class T> std::vector<T> fetch(size_t count) {
    std::vector<T> values(count);
    check(cudaMemcpy(values.data(), memory, count * sizeof(T), cudaMemcpyDeviceToHost));
    return values;
  }

  template <class T> static void printHash(const std::vector<T> &values) {
    unsigned long long hash = 0, bits = 0;
    for (T value : values)
      memcpy(&bits, &value, sizeof value), hash = hash * 0x100000001b3 + bits;
    printf(" %04llx", hash % 65521);
  }

  template <class T, class Function, class... Parameters>
  void exact(Function function, size_t count, Parameters... parameters) {
    function(generator, static_cast<T *>(memory), count, parameters...);
    printHash(fetch<T>(count));
  }

  template <class T, class Function> void rounded(Function function, size_t count) {
    function(generator, static_cast<T *>(memory), count, 1, 0.5);
    printf(" %.3f", fetch<T>(count).back());
  }

  const bool isWide;
  void *memory;
  cudaStream_t stream;
};

static void exercise(const char *name, curandRngType_t type,
                     curandOrdering_t ordering = CURAND_ORDERING_PSEUDO_DEFAULT) {
  Calls calls(name, type, ordering);
  calls.integers(12);
  calls.launchGraphTwice();
  calls.everyKind(6);
  calls.everyKind(kMany - 6);
  if (curandSetGeneratorOffset(calls.generator, 3000000001) != CURAND_STATUS_SUCCESS)
    return;
  calls.everyKind(18);
  curandSetPseudoRandomGeneratorSeed(calls.generator, 7);
  calls.integers(9);
}

int main() {
  exercise("XORWOW", CURAND_RNG_PSEUDO_XORWOW);
  exercise("XORWOW, seeded", CURAND_RNG_PSEUDO_XORWOW, CURAND_ORDERING_PSEUDO_SEEDED);
  exercise("MRG32k3a", CURAND_RNG_PSEUDO_MRG32K3A);
  exercise("MRG32k3a, legacy", CURAND_RNG_PSEUDO_MRG32K3A, CURAND_ORDERING_PSEUDO_LEGACY);
  exercise("Philox", CURAND_RNG_PSEUDO_PHILOX4_32_10);
  exercise("MTGP32", CURAND_RNG_PSEUDO_MTGP32);
  exercise("MTGP32, legacy", CURAND_RNG_PSEUDO_MTGP32, CURAND_ORDERING_PSEUDO_LEGACY);
  exercise("MT19937", CURAND_RNG_PSEUDO_MT19937);
  exercise("Sobol32", CURAND_RNG_QUASI_SOBOL32);
  exercise("Sobol64", CURAND_RNG_QUASI_SOBOL64);
}
