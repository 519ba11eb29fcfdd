#include "runtime-cpu/libraries/curand/Generator.h"

#include "runtime-cpu/libraries/Status.h"
#include "runtime-cpu/libraries/curand/Sobol.h"
#include "runtime-cpu/submit/LibraryCalls.h"
#include "runtime-cpu/support/Error.h"

#include <algorithm>
#include <utility>

namespace cucc::random {

using library::require;

struct Generator::Kind {
  curandRngType_t type;
  std::shared_ptr<Engine> (*make)(const Start &); ///< Null if it cannot generate.

  bool isQuasi() const { return type >= CURAND_RNG_QUASI_DEFAULT; }
  bool isTwister() const {
    return type == CURAND_RNG_PSEUDO_MTGP32 || type == CURAND_RNG_PSEUDO_MT19937;
  }
  bool isPhilox() const { return type == CURAND_RNG_PSEUDO_PHILOX4_32_10; }
};

void refuseScrambling(curandStatus_t status) {
  runtime::report("cuRAND's scrambled Sobol tables are not supported");
  library::refuse(status);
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
  type = type == CURAND_RNG_PSEUDO_DEFAULT  ? CURAND_RNG_PSEUDO_XORWOW
         : type == CURAND_RNG_QUASI_DEFAULT ? CURAND_RNG_QUASI_SOBOL32
                                            : type;
  const Kind *found = std::ranges::find(kKinds, type, &Kind::type);
  require(found != std::end(kKinds), CURAND_STATUS_TYPE_ERROR);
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
  // A GPU's Philox adds only one to its offset for each four numbers.
  if (kind.isPhilox())
    position = start.offset + position / 4 - start.offset / 4;
  else if (kind.isTwister())
    position = 0;
  start.offset = position;
  engine = nullptr;
}

void Generator::setSeed(uint64_t seed) {
  require(!kind.isQuasi(), CURAND_STATUS_TYPE_ERROR);
  if (std::exchange(start.seed, seed) != seed)
    restart();
}

void Generator::setOffset(uint64_t offset) {
  require(!kind.isTwister(), CURAND_STATUS_TYPE_ERROR);
  start.offset = position = offset;
  engine = nullptr;
}

void Generator::setOrdering(curandOrdering_t ordering) {
  const bool isPlain =
      ordering == CURAND_ORDERING_PSEUDO_DEFAULT || ordering == CURAND_ORDERING_PSEUDO_LEGACY;
  const bool isTuned = ordering == CURAND_ORDERING_PSEUDO_BEST ||
                       (ordering == CURAND_ORDERING_PSEUDO_DYNAMIC && !isOnHost);
  require(kind.isQuasi() ? ordering == CURAND_ORDERING_QUASI_DEFAULT
                         : isPlain || (isTuned && kind.type != CURAND_RNG_PSEUDO_MT19937) ||
                               (ordering == CURAND_ORDERING_PSEUDO_SEEDED &&
                                kind.type == CURAND_RNG_PSEUDO_XORWOW),
          CURAND_STATUS_OUT_OF_RANGE);
  if (std::exchange(start.ordering, ordering) != ordering)
    restart();
}

void Generator::setDimensions(unsigned count) {
  require(kind.isQuasi(), CURAND_STATUS_TYPE_ERROR);
  if (count > kSobolDimensions && count <= kMostDimensions)
    runtime::report("Sobol sequences of more than %u dimensions are not supported",
                    kSobolDimensions);
  require(count > 0 && count <= kSobolDimensions, CURAND_STATUS_OUT_OF_RANGE);
  dimensions = count;
}

void Generator::generate(const char *name, Distribution distribution, void *output, size_t count) {
  const size_t step = kind.isPhilox() ? 1 : dimensions * distribution.valuesPerItem;
  const size_t bytes = count * distribution.valueBytes;
  require(count % step == 0, CURAND_STATUS_LENGTH_NOT_MULTIPLE);
  if (count == 0)
    return;
  // A negative count arrives as a huge one.
  require((output || !isOnHost) && count <= PTRDIFF_MAX / 8, CURAND_STATUS_OUT_OF_RANGE);
  if (!engine)
    engine = kind.make(start);
  Request request{std::move(distribution), static_cast<char *>(output), count, position,
                  dimensions};
  if (isOnHost)
    engine->generate(request);
  else
    require(library::submit(stream, name,
                            [engine = engine, request = std::move(request), bytes] {
                              library::writes({request.output, bytes});
                              engine->generate(request);
                            }) == cudaSuccess,
            CURAND_STATUS_LAUNCH_FAILURE);
  position += count / step;
}

} // namespace cucc::random
