// How a generator's words become what a call asked for.
#pragma once

#include "curand.h"

#include <cstdint>
#include <functional>

namespace cucc::random {

/// The most bytes of words, or of values, that are converted at a time.
constexpr size_t kBatchBytes = 8192;

/// Stands for one of the two normal numbers that two words make.
struct HalfOfPair {
  uint32_t words[2], isSecond;
};

/// An item is one value, or two normal ones.
struct Distribution {
  unsigned wordsPerItem, valuesPerItem, valueBytes;
  double nanosecondsPerValue;
  std::function<void(const void *words, void *values, size_t items)> convert;
  bool takesHalves = false; ///< Each item is a HalfOfPair, and a thread gives one after the other.
};

// How many words a number takes depends on the generator's `type`.
Distribution integers(curandRngType_t type, bool areWide);
template <class Real> Distribution uniform(curandRngType_t type);
template <class Real>
Distribution normal(curandRngType_t type, Real mean, Real deviation, bool isLogarithm);
Distribution poisson(curandRngType_t type, double mean);

} // namespace cucc::random
