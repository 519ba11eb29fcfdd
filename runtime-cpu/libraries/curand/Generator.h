// The state of a generator of the host API, and the rules for changing it.
#pragma once

#include "runtime-cpu/libraries/curand/Engine.h"

namespace cucc::random {

/// The object behind a curandGenerator_t. It holds the options, and the position in the sequence at
/// which the next call starts. Each member function refuses an operation that this kind of
/// generator does not support.
class Generator {
public:
  Generator(curandRngType_t type, bool isOnHost);

  bool hasDeviceState() const { return !isOnHost && engine; }

  void setSeed(uint64_t seed);
  void setOffset(uint64_t offset);
  void setOrdering(curandOrdering_t ordering);
  void setDimensions(unsigned count);
  /// Discards the engine, so that the next call seeds a new one at the offset that has been
  /// reached. A Mersenne Twister has no offset, and starts again from the beginning.
  void restart();

  /// Returns the type, with the defaults resolved. Programs create generators that they never use,
  /// so a type that is not supported is refused only here.
  curandRngType_t usableType() const;
  void generate(const char *name, Distribution distribution, void *output, size_t count);

  cudaStream_t stream = nullptr;

private:
  struct Kind;
  static const Kind &kindOf(curandRngType_t type);

  const Kind &kind;
  const bool isOnHost;
  Start start;
  uint64_t position = 0;
  unsigned dimensions = 1;
  std::shared_ptr<Engine> engine; ///< Created on first use, and shared with queued work.
};

/// Refuses a call that needs the tables of scrambled Sobol sequences, which we do not have.
[[noreturn]] void refuseScrambling(curandStatus_t status);

} // namespace cucc::random
