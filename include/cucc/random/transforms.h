// How cuRAND turns a generator's words into uniform, normal and discrete numbers.
#ifndef CUCC_RANDOM_TRANSFORMS_H
#define CUCC_RANDOM_TRANSFORMS_H

#include "mrg32k3a.h"

/// A Poisson distribution, stored as Marsaglia's square histogram. A uniform number picks one of
/// `length` equally likely columns. The outcome is the column's `own` if the number is below its
/// `limit`, and otherwise its `other`. If there are no columns, the outcome is a normal number
/// rounded to an integer.
struct curandDiscreteDistribution_st {
  struct Column {
    double limit;
    unsigned own, other;
  };
  double mean, deviation;
  unsigned length;
  const Column *columns;
};

namespace cucc {
namespace random {

template <class Float> struct Pair {
  Float x, y;
};

/// The 53 random bits for a double, taken from two 32-bit words or from one 64-bit word.
struct Bits53 {
  CUCC_HOST_DEVICE Bits53(uint32_t low, uint32_t high) : value(low ^ uint64_t(high) << 21) {}
  CUCC_HOST_DEVICE explicit Bits53(unsigned long long word) : value(word >> 11) {}
  uint64_t value;
};

constexpr double kWordUnit = 1.0 / (1ull << 32), kUnit53 = 1.0 / (1ull << 53);
constexpr double kTwoPi = 6.283185307179586, kSqrtTwo = 1.4142135623730951;

CUCC_HOST_DEVICE uint32_t bitsFrom(uint32_t word) { return word; }
CUCC_HOST_DEVICE unsigned long long bitsFrom(unsigned long long word) { return word; }

// Uniform numbers lie in (0, 1].
CUCC_HOST_DEVICE double uniformDouble(uint32_t word) { return (word + 1.0) * kWordUnit; }
CUCC_HOST_DEVICE double uniformDouble(Bits53 bits) {
  return (double(int64_t(bits.value)) + 0.5) * kUnit53;
}
CUCC_HOST_DEVICE double uniformDouble(unsigned long long word) {
  return uniformDouble(Bits53(word));
}
CUCC_HOST_DEVICE double uniformDouble(Residue residue) {
  return residue.value * 2.3283065498378288e-10;
}
CUCC_HOST_DEVICE float uniformFloat(uint32_t word) {
  return (float(word) + 0.5f) * float(kWordUnit);
}
CUCC_HOST_DEVICE float uniformFloat(unsigned long long word) {
  return uniformFloat(uint32_t(word >> 32));
}
CUCC_HOST_DEVICE float uniformFloat(Residue residue) { return float(uniformDouble(residue)); }

CUCC_HOST_DEVICE Pair<float> boxMuller(float radial, float angular) {
  Pair<float> pair;
  __cucc_math_box_mullerf(radial, angular * float(kTwoPi), &pair.x, &pair.y);
  return pair;
}
CUCC_HOST_DEVICE Pair<double> boxMuller(double radial, double angular) {
  Pair<double> pair;
  __cucc_math_box_muller(radial, angular * kTwoPi, &pair.x, &pair.y);
  return pair;
}

// The quantile functions turn one word into a normal number, by inverting the distribution function
// in the nearer tail.
CUCC_HOST_DEVICE float quantileFloat(uint32_t word) {
  bool isHigh = word > 1u << 31;
  return float(isHigh ? kSqrtTwo : -kSqrtTwo) *
         __cucc_math_erfcinvf(2 * uniformFloat(isHigh ? ~word : word));
}
CUCC_HOST_DEVICE float quantileFloat(unsigned long long word) {
  return quantileFloat(uint32_t(word >> 32));
}
CUCC_HOST_DEVICE double quantileDouble(uint32_t word) {
  bool isHigh = word > 1u << 31;
  return (isHigh ? kSqrtTwo : -kSqrtTwo) *
         __cucc_math_erfcinv(((isHigh ? ~word : word) + 0.5) * (2 * kWordUnit));
}
CUCC_HOST_DEVICE double quantileDouble(unsigned long long word) {
  bool isHigh = word >> 11 > 1ull << 52;
  return (isHigh ? kSqrtTwo : -kSqrtTwo) *
         __cucc_math_erfcinv(2 * uniformDouble(isHigh ? ~word : word));
}

CUCC_HOST_DEVICE float exponential(float x) { return __cucc_math_expf(x); }
CUCC_HOST_DEVICE double exponential(double x) { return __cucc_math_exp(x); }

CUCC_HOST_DEVICE uint32_t nearestCount(double mean, double deviation, double normal) {
  return toInteger<uint32_t>(deviation * normal + mean + 0.5);
}

CUCC_HOST_DEVICE uint32_t lookUp(const curandDiscreteDistribution_st &distribution,
                                 double uniform) {
  int index = lesser(int(distribution.length * uniform), int(distribution.length) - 1);
  const curandDiscreteDistribution_st::Column &column = distribution.columns[index];
  uint32_t own = column.own, other = column.other;
  return uniform < column.limit ? own : other;
}

} // namespace random
} // namespace cucc

#endif
