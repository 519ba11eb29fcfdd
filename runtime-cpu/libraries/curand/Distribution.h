// Converts a generator's raw random words to values of the distribution that a call asked for.
#pragma once

#include "curand.h"

#include <cstdint>
#include <functional>

namespace cucc::random {

/// The most bytes of words, or of values, that are converted at a time.
constexpr size_t kBatchBytes = 8192;

/// Two words, from which the Box-Muller transform makes a pair of normal numbers, and the choice of
/// one number of that pair.
struct HalfOfPair {
  uint32_t words[2], isSecond;
};

/// Converts words to items. An item is one value, or a pair of normally distributed values.
struct Distribution {
  unsigned wordsPerItem, valuesPerItem, valueBytes;
  double nanosecondsPerValue;
  std::function<void(const void *words, void *values, size_t items)> convert;
  /// Whether `convert` takes a HalfOfPair for each item, in place of plain words. Each GPU thread
  /// then yields the two halves of a pair in turn.
  bool takesHalves = false;
};

// How many words a number takes depends on the generator's `type`.
Distribution integers(curandRngType_t type, bool areWide);
template <class Float> Distribution uniform(curandRngType_t type);
template <class Float>
Distribution normal(curandRngType_t type, Float mean, Float deviation, bool isLogNormal);
Distribution poisson(curandRngType_t type, double mean);

} // namespace cucc::random
