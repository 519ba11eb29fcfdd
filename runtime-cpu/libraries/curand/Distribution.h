// How a generator's words become what a call asked for.
#pragma once

#include "curand.h"

#include <cstdint>
#include <functional>

namespace cucc::random {

/// The most bytes of words, or of values, that are converted at a time.
constexpr size_t kBatchBytes = 8192;

/// Two words make two normal numbers. This names one of them.
struct HalfOfPair {
  uint32_t words[2], isSecond;
};

/// Converts words to items. An item is one value, or a pair of normal ones.
struct Distribution {
  unsigned wordsPerItem, valuesPerItem, valueBytes;
  double nanosecondsPerValue;
  std::function<void(const void *words, void *values, size_t items)> convert;
  /// Whether each item is a HalfOfPair. A thread then gives the two halves of a pair in turn.
  bool takesHalves = false;
};

// How many words a number takes depends on the generator's `type`.
Distribution integers(curandRngType_t type, bool areWide);
template <class Float> Distribution uniform(curandRngType_t type);
template <class Float>
Distribution normal(curandRngType_t type, Float mean, Float deviation, bool isLogarithm);
Distribution poisson(curandRngType_t type, double mean);

} // namespace cucc::random
