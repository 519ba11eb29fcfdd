// The Poisson distributions of cuRAND's device API. The method, and so the result, depends on the
// mean and on the generator.
#ifndef CUCC_RANDOM_POISSON_H
#define CUCC_RANDOM_POISSON_H

#include "distributions.h"

namespace cucc {
namespace random {

constexpr double kMinMeanByRejection = 64, kMaxMeanByRejection = 4000, kMaxMeanByInversion = 1000;

/// Samples by Knuth's method, which counts how many uniform numbers can multiply e^mean before the
/// product falls to 1.
template <class State> CUCC_HOST_DEVICE uint32_t poissonByProduct(State *state, float mean) {
  uint32_t count = 0;
  for (float product = exponential(mean); (product *= curand_uniform(state)) > 1;)
    ++count;
  return count;
}

/// Samples by rejection. The envelope's cumulative distribution function is the square of a
/// logistic curve.
template <class State> CUCC_HOST_DEVICE uint32_t poissonByRejection(State *state, float mean) {
  float slope = 1.43248035f / __builtin_sqrtf(mean - 0.12400979f) + 0.00025361075f;
  float shift = 0.21096735f / __builtin_sqrtf(mean - 1.97381164f) + 0.94201734f;
  float logMean = __cucc_math_logf(mean);
  auto cumulative = [=](float count) {
    float curve = 1 + exponential(slope * (mean - count) - shift);
    return 1 / (curve * curve);
  };
  while (true) {
    float odds = 1 / __builtin_sqrtf(curand_uniform(state)) - 1;
    float count = __builtin_floorf(mean - (__cucc_math_logf(odds) + shift) / slope);
    float envelope = 1.3f * (cumulative(count + 1) - cumulative(count));
    float probability =
        exponential(count * logMean - mean - float(__cucc_math_lgamma(count + 1.0)));
    if (curand_uniform(state) * envelope < probability && envelope >= 1e-20f)
      return uint32_t(count);
  }
}

/// Samples by inversion, which sums the probabilities until they reach `uniform`. The factor
/// e^-mean is applied in parts, because it may underflow.
CUCC_HOST_DEVICE uint32_t poissonByInversion(double uniform, double mean) {
  constexpr double kLargestPart = 500;
  double term = 1, sum = 1;
  uint32_t count = 0;
  for (int part = 0; part * kLargestPart < mean; ++part) {
    double factor = exponential(-lesser(mean - part * kLargestPart, kLargestPart));
    term *= factor;
    sum *= factor;
    while (uniform > sum && term > 0) {
      term *= mean / ++count;
      sum += term;
    }
  }
  return count;
}

CUCC_HOST_DEVICE double belowOne(uint32_t word) { return (word + 0.5) * kWordUnit; }
CUCC_HOST_DEVICE double belowOne(unsigned long long word) {
  return (double(word >> 11) + 0.25) * kUnit53;
}

template <class Word> CUCC_HOST_DEVICE uint32_t poissonFrom(Word word, double mean) {
  return mean < kMaxMeanByInversion
             ? poissonByInversion(belowOne(word), mean)
             : nearestCount(mean, __builtin_sqrt(mean), quantileDouble(word));
}

template <class State>
CUCC_HOST_DEVICE auto poisson(State *state, double mean, int)
    -> decltype(uint32_t(state->boxmuller_flag)) {
  if (mean > kMaxMeanByRejection)
    return nearestCount(mean, __builtin_sqrt(mean), curand_normal_double(state));
  return mean >= kMinMeanByRejection ? random::poissonByRejection(state, float(mean))
                                     : random::poissonByProduct(state, float(mean));
}
template <class State> CUCC_HOST_DEVICE uint32_t poisson(State *state, double mean, long) {
  return poissonFrom(curand(state), mean);
}

CUCC_HOST_DEVICE uint4 fourCounts(curandStatePhilox4_32_10 *state, double mean, double deviation) {
  double4 normal = curand_normal4_double(state);
  return {nearestCount(mean, deviation, normal.x), nearestCount(mean, deviation, normal.y),
          nearestCount(mean, deviation, normal.z), nearestCount(mean, deviation, normal.w)};
}

} // namespace random
} // namespace cucc

template <class State> CUCC_HOST_DEVICE unsigned int curand_poisson(State *state, double lambda) {
  return cucc::random::poisson(state, lambda, 0);
}

CUCC_HOST_DEVICE uint4 curand_poisson4(curandStatePhilox4_32_10 *state, double lambda) {
  if (lambda > cucc::random::kMaxMeanByRejection)
    return cucc::random::fourCounts(state, lambda, __builtin_sqrt(lambda));
  uint4 counts = {};
#pragma GCC unroll 1
  for (int i = 0; i < 4; ++i)
    counts = {counts.y, counts.z, counts.w, curand_poisson(state, lambda)};
  return counts;
}

template <class State>
CUCC_HOST_DEVICE unsigned int curand_discrete(State *state,
                                              curandDiscreteDistribution_st *distribution) {
  using namespace cucc::random;
  return distribution->length ? lookUp(*distribution, uniformDouble(curand(state)))
                              : nearestCount(distribution->mean, distribution->deviation,
                                             curand_normal_double(state));
}

CUCC_HOST_DEVICE uint4 curand_discrete4(curandStatePhilox4_32_10 *state,
                                        curandDiscreteDistribution_st *distribution) {
  using namespace cucc::random;
  if (!distribution->length)
    return fourCounts(state, distribution->mean, distribution->deviation);
  uint4 words = curand4(state);
  return {
      lookUp(*distribution, uniformDouble(words.x)), lookUp(*distribution, uniformDouble(words.y)),
      lookUp(*distribution, uniformDouble(words.z)), lookUp(*distribution, uniformDouble(words.w))};
}

#endif
