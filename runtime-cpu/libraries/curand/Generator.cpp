#include "runtime-cpu/libraries/curand/Generator.h"

#include "runtime-cpu/libraries/Refusal.h"
#include "runtime-cpu/libraries/curand/Sobol.h"
#include "runtime-cpu/submit/LibraryCalls.h"

#include <algorithm>
#include <utility>

namespace cucc::random {

using library::require, library::Report;

struct Generator::Kind {
  curandRngType_t type;
  std::shared_ptr<Engine> (*make)(const Start &); ///< Null if the type is not supported.

  bool isQuasi() const { return type >= CURAND_RNG_QUASI_DEFAULT; }
  bool isTwister() const {
    return type == CURAND_RNG_PSEUDO_MTGP32 || type == CURAND_RNG_PSEUDO_MT19937;
  }
  bool isPhilox() const { return type == CURAND_RNG_PSEUDO_PHILOX4_32_10; }

  bool has(curandOrdering_t ordering, bool isOnHost) const {
    if (isQuasi())
      return ordering == CURAND_ORDERING_QUASI_DEFAULT;
    if (ordering == CURAND_ORDERING_PSEUDO_SEEDED)
      return type == CURAND_RNG_PSEUDO_XORWOW;
    if (ordering == CURAND_ORDERING_PSEUDO_BEST ||
        (ordering == CURAND_ORDERING_PSEUDO_DYNAMIC && !isOnHost))
      return type != CURAND_RNG_PSEUDO_MT19937;
    return ordering == CURAND_ORDERING_PSEUDO_DEFAULT || ordering == CURAND_ORDERING_PSEUDO_LEGACY;
  }
};

void refuseScrambling(curandStatus_t status) {
  library::refuse(status, "the tables of scrambled Sobol sequences are not supported",
                  Report::InLogAndOnStderr);
}

const Generator::Kind &Generator::kindOf(curandRngType_t type) {
  static constexpr Kind kKinds[] = {{CURAND_RNG_PSEUDO_XORWOW, makeXorwow},
                                    {CURAND_RNG_PSEUDO_MRG32K3A, makeMrg32k3a},
                                    {CURAND_RNG_PSEUDO_MTGP32, makeMtgp32},
                                    {CURAND_RNG_PSEUDO_MT19937, makeMt19937},
                                    {CURAND_RNG_PSEUDO_PHILOX4_32_10, makePhilox},
                                    {CURAND_RNG_QUASI_SOBOL32, makeSobol<unsigned>},
                                    {CURAND_RNG_QUASI_SOBOL64, makeSobol<unsigned long long>},
                                    {CURAND_RNG_QUASI_SCRAMBLED_SOBOL32, nullptr},
                                    {CURAND_RNG_QUASI_SCRAMBLED_SOBOL64, nullptr}};
  if (type == CURAND_RNG_PSEUDO_DEFAULT)
    type = CURAND_RNG_PSEUDO_XORWOW;
  if (type == CURAND_RNG_QUASI_DEFAULT)
    type = CURAND_RNG_QUASI_SOBOL32;
  const Kind *found = std::ranges::find(kKinds, type, &Kind::type);
  require(found != std::end(kKinds), CURAND_STATUS_TYPE_ERROR,
          "there is no such type of generator");
  return *found;
}

Generator::Generator(curandRngType_t type, bool isOnHost) : kind(kindOf(type)), isOnHost(isOnHost) {
  if (kind.isQuasi())
    start.ordering = CURAND_ORDERING_QUASI_DEFAULT;
}

curandRngType_t Generator::usableType() const {
  if (!kind.make)
    refuseScrambling(CURAND_STATUS_TYPE_ERROR);
  return kind.type;
}

void Generator::restart() {
  // On a GPU, Philox's offset advances by only one for every four numbers generated.
  if (kind.isPhilox())
    position = start.offset + position / 4 - start.offset / 4;
  else if (kind.isTwister())
    position = 0;
  start.offset = position;
  engine = nullptr;
}

void Generator::setSeed(uint64_t seed) {
  require(!kind.isQuasi(), CURAND_STATUS_TYPE_ERROR, "a quasirandom generator has no seed");
  if (std::exchange(start.seed, seed) != seed)
    restart();
}

void Generator::setOffset(uint64_t offset) {
  require(!kind.isTwister(), CURAND_STATUS_TYPE_ERROR, "a Mersenne Twister takes no offset");
  start.offset = position = offset;
  engine = nullptr;
}

void Generator::setOrdering(curandOrdering_t ordering) {
  require(kind.has(ordering, isOnHost), CURAND_STATUS_OUT_OF_RANGE,
          "this type of generator does not have that ordering");
  if (std::exchange(start.ordering, ordering) != ordering)
    restart();
}

void Generator::setDimensions(unsigned count) {
  require(kind.isQuasi(), CURAND_STATUS_TYPE_ERROR, "only a quasirandom generator has dimensions");
  static_assert(kMaxDimensions == 20000 && kSobolDimensions == 3667, "the reasons name these");
  require(count > 0 && count <= kMaxDimensions, CURAND_STATUS_OUT_OF_RANGE,
          "there must be from 1 to 20000 dimensions");
  require(count <= kSobolDimensions, CURAND_STATUS_OUT_OF_RANGE,
          "Sobol sequences of more than 3667 dimensions are not supported",
          Report::InLogAndOnStderr);
  dimensions = count;
}

void Generator::generate(const char *name, Distribution distribution, void *output, size_t count) {
  const size_t step = kind.isPhilox() ? 1 : dimensions * distribution.valuesPerItem;
  const size_t bytes = count * distribution.valueBytes;
  require(count % step == 0, CURAND_STATUS_LENGTH_NOT_MULTIPLE,
          "the count must be a multiple of the dimensions, and even where normal numbers come in "
          "pairs");
  if (count == 0)
    return;
  require(output || !isOnHost, CURAND_STATUS_OUT_OF_RANGE, "the output is null");
  require(count <= PTRDIFF_MAX / 8, CURAND_STATUS_OUT_OF_RANGE,
          "the count is negative or too large");
  if (!engine)
    engine = kind.make(start);
  Request request{std::move(distribution), static_cast<char *>(output), count, position,
                  dimensions};
  if (isOnHost)
    engine->generate(request);
  else
    library::requireSuccess(library::submit(stream, name,
                                            [engine = engine, request = std::move(request), bytes] {
                                              library::writes({request.output, bytes});
                                              engine->generate(request);
                                            }),
                            CURAND_STATUS_LAUNCH_FAILURE);
  position += count / step;
}

} // namespace cucc::random
