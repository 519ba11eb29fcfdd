// The engines behind the generators of cuRAND's host API. They produce their numbers in the same
// order as a GPU's threads do.
#pragma once

#include "runtime-cpu/libraries/curand/Distribution.h"

#include <memory>

namespace cucc::random {

/// One call's work.
struct Request {
  Distribution distribution;
  char *output;
  size_t count;      ///< The number of values.
  uint64_t position; ///< Where the first value lies in the engine's sequence.
  unsigned dimensions;

  /// Converts `items` items, and stores their values from index `first` of the output. Values that
  /// fall outside the output are dropped.
  void emit(const void *words, ptrdiff_t first, size_t items) const;
};

/// The settings that determine an engine's sequence, and where in it the engine starts.
struct Start {
  uint64_t seed = 0, offset = 0;
  curandOrdering_t ordering = CURAND_ORDERING_PSEUDO_DEFAULT;
};

/// Produces a generator's random words. An engine's state changes only when a request runs, and not
/// when it is submitted, so a graph that is launched again behaves as on a GPU.
class Engine {
public:
  virtual ~Engine() = default;
  virtual void generate(const Request &request) = 0;
};

std::shared_ptr<Engine> makeXorwow(const Start &start), makeMrg32k3a(const Start &start),
    makePhilox(const Start &start), makeMtgp32(const Start &start), makeMt19937(const Start &start);
template <class Word> std::shared_ptr<Engine> makeSobol(const Start &start);

} // namespace cucc::random
