// What cuRAND refuses. A refused call writes nothing, and leaves the sequence where it was.
// RUN: %cucc %s -lcurand -o %t && %t 2>&1 | FileCheck %s --match-full-lines
#include "case.h"

#include <curand_kernel.h>

template <class... Statuses> static void say(const char *what, Statuses... statuses) {
  printf("%s:", what);
  (printf(" %d", int(statuses)), ...);
  printf("\n");
  fflush(stdout);
}

static curandGenerator_t make(curandRngType_t type) {
  curandGenerator_t generator;
  curandCreateGenerator(&generator, type);
  return generator;
}

__global__ void start(unsigned *directions, curandStateSobol32 *state) {
  curand_init(directions, 0, state);
}

int main() {
  Buffer<unsigned> words(8);
  float *reals = reinterpret_cast<float *>(words.p);
  curandGenerator_t xorwow = make(CURAND_RNG_PSEUDO_DEFAULT),
                    gone = make(CURAND_RNG_PSEUDO_DEFAULT);
  curandGenerator_t sobol = make(CURAND_RNG_QUASI_SOBOL64), mt = make(CURAND_RNG_PSEUDO_MT19937);
  curandDestroyGenerator(gone);

  // CHECK: handles: 101 101 101 101
  say("handles", curandGenerate(nullptr, words.p, 8), curandGenerate(gone, words.p, 8),
      curandDestroyGenerator(gone), curandCreateGenerator(nullptr, CURAND_RNG_PSEUDO_DEFAULT));
  // CHECK-NEXT: types: 103 103 103 103
  say("types", curandGenerate(sobol, words.p, 4), curandGenerateLongLong(xorwow, nullptr, 4),
      curandSetPseudoRandomGeneratorSeed(sobol, 1), curandSetGeneratorOffset(mt, 1));
  // CHECK-NEXT: ranges: 104 104 104 104 104 104
  say("ranges", curandGenerate(xorwow, words.p, size_t(-8)),
      curandGeneratePoisson(xorwow, words.p, 8, NAN),
      curandGeneratePoisson(xorwow, words.p, 8, 400001),
      curandSetQuasiRandomGeneratorDimensions(sobol, 0),
      curandSetGeneratorOrdering(mt, CURAND_ORDERING_PSEUDO_BEST),
      curandSetGeneratorOrdering(sobol, CURAND_ORDERING_PSEUDO_DEFAULT));
  curandSetQuasiRandomGeneratorDimensions(sobol, 3);
  // CHECK-NEXT: lengths: 105 105 0
  say("lengths", curandGenerateLogNormal(xorwow, reals, 7, 0, 1),
      curandGenerateUniform(sobol, reals, 8), curandGenerate(xorwow, nullptr, 0));
  // CHECK-NEXT: output: 0 0 0 0 0 0 0 0
  show("output", words.get());
  curandGenerate(xorwow, words.p, 1);
  // CHECK-NEXT: first: 1
  say("first", words.get()[0] == 0xbd7f03b6);

  curandDiscreteDistribution_t poisson;
  curandCreatePoissonDistribution(3, &poisson);
  curandDestroyDistribution(poisson);
  // CHECK-NEXT: distributions: 101 104
  say("distributions", curandDestroyDistribution(poisson),
      curandCreatePoissonDistribution(0, &poisson));

  // CHECK-NEXT: cucc: curandGenerate: the tables of scrambled Sobol sequences are not supported
  // CHECK-NEXT: scrambled: 103
  say("scrambled", curandGenerate(make(CURAND_RNG_QUASI_SCRAMBLED_SOBOL32), words.p, 8));
  // CHECK-NEXT: cucc: curandSetQuasiRandomGeneratorDimensions: Sobol sequences of more than 3667 dimensions are not supported
  // CHECK-NEXT: dimensions: 104
  say("dimensions", curandSetQuasiRandomGeneratorDimensions(sobol, 3668));
  curandDirectionVectors32_t *vectors;
  curandGetDirectionVectors32(&vectors, CURAND_DIRECTION_VECTORS_32_JOEKUO6);
  Buffer<unsigned> missing(std::vector<unsigned>(vectors[3667], vectors[3668]));
  start<<<1, 1>>>(missing.p, Buffer<curandStateSobol32>(1).p);
  // CHECK-NEXT: {{.*}}a direction vector of the first 3667 dimensions{{.*}}
  // CHECK: after a fault: 201
  say("after a fault", curandGenerate(xorwow, words.p, 8));
}
