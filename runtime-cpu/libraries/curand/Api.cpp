// cuRAND's entry points.

#include "runtime-cpu/libraries/Refusal.h"
#include "runtime-cpu/libraries/curand/Generator.h"
#include "runtime-cpu/libraries/curand/PoissonTable.h"
#include "runtime-cpu/libraries/curand/Sobol.h"
#include "runtime-cpu/submit/LibraryCalls.h"
#include "runtime-cpu/submit/LibraryHandles.h"
#include "runtime-cpu/support/Handles.h"
#include "runtime-cpu/support/HostState.h"

#include <set>

using namespace cucc;
using namespace cucc::random;
using library::require, library::requireSuccess;

namespace {

using Generators = runtime::Handles<Generator, curandGenerator_t>;

/// The distributions in device memory that have not been destroyed.
struct LiveDistributions {
  std::mutex mutex;
  std::set<curandDiscreteDistribution_t> all;
};

curandStatus_t entry(const auto &body, const char *function = __builtin_FUNCTION()) {
  // Tables are computed on the caller's thread, and must not depend on the caller's floating-point
  // mode.
  const runtime::PreservedHostState preserved;
  return library::statusOf<CURAND_STATUS_ALLOCATION_FAILED>(function, body);
}

template <class T> T &deref(T *pointer, const char *reason = "a pointer is null") {
  require(pointer, CURAND_STATUS_NOT_INITIALIZED, reason);
  return *pointer;
}

Generator &generatorOf(curandGenerator_t handle) {
  return *deref(Generators::find(handle), "the generator is null or destroyed");
}

void create(curandGenerator_t *handle, curandRngType_t type, bool isOnHost) {
  curandGenerator_t &created = deref(handle);
  auto generator = std::make_shared<Generator>(type, isOnHost);
  if (!isOnHost)
    requireSuccess(library::prepare(), CURAND_STATUS_INITIALIZATION_FAILED);
  created = Generators::add(std::move(generator));
}

/// Implements the curandGenerate functions. `distribution` makes the Distribution, given the
/// generator's type and then `parameters`.
curandStatus_t generate(const char *name, curandGenerator_t handle, void *output, size_t count,
                        auto distribution, auto... parameters) {
  return entry(
      [&] {
        Generator &generator = generatorOf(handle);
        generator.generate(name, distribution(generator.usableType(), parameters...), output,
                           count);
      },
      name);
}

/// Implements curandGetDirectionVectors32 and 64. `plain` is the enumerator of the unscrambled
/// vectors for this word size, and the next enumerator is that of the scrambled vectors.
template <class Word>
void getDirections(Directions<Word> **vectors, curandDirectionVectorSet_t set,
                   curandDirectionVectorSet_t plain) {
  if (set == plain + 1)
    refuseScrambling(CURAND_STATUS_OUT_OF_RANGE);
  require(set == plain, CURAND_STATUS_OUT_OF_RANGE, "there is no such set for this size of word");
  deref(vectors) = directionVectors<Word>();
}

} // namespace

curandStatus_t curandGetVersion(int *version) {
  return entry([&] { deref(version) = CURAND_VERSION; });
}

curandStatus_t curandGetProperty(libraryPropertyType type, int *value) {
  return entry([&] {
    constexpr int kParts[] = {CURAND_VER_MAJOR, CURAND_VER_MINOR, CURAND_VER_PATCH};
    require(unsigned(type) < std::size(kParts), CURAND_STATUS_OUT_OF_RANGE,
            "there is no such property");
    deref(value) = kParts[type];
  });
}

curandStatus_t curandCreateGenerator(curandGenerator_t *handle, curandRngType_t type) {
  return entry([&] { create(handle, type, false); });
}
curandStatus_t curandCreateGeneratorHost(curandGenerator_t *handle, curandRngType_t type) {
  return entry([&] { create(handle, type, true); });
}
curandStatus_t curandDestroyGenerator(curandGenerator_t handle) {
  return entry([&] {
    if (generatorOf(handle).hasDeviceState())
      library::actAsFree();
    Generators::remove(handle);
  });
}

curandStatus_t curandSetStream(curandGenerator_t handle, cudaStream_t stream) {
  return entry([&] { generatorOf(handle).stream = stream; });
}
curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t handle,
                                                  unsigned long long seed) {
  return entry([&] { generatorOf(handle).setSeed(seed); });
}
curandStatus_t curandSetGeneratorOffset(curandGenerator_t handle, unsigned long long offset) {
  return entry([&] { generatorOf(handle).setOffset(offset); });
}
curandStatus_t curandSetGeneratorOrdering(curandGenerator_t handle, curandOrdering_t order) {
  return entry([&] { generatorOf(handle).setOrdering(order); });
}
curandStatus_t curandSetQuasiRandomGeneratorDimensions(curandGenerator_t handle,
                                                       unsigned dimensions) {
  return entry([&] { generatorOf(handle).setDimensions(dimensions); });
}
curandStatus_t curandGenerateSeeds(curandGenerator_t handle) {
  return entry([&] { generatorOf(handle).restart(); });
}

curandStatus_t curandGenerate(curandGenerator_t handle, unsigned *output, size_t count) {
  return generate(__func__, handle, output, count, integers, false);
}
curandStatus_t curandGenerateLongLong(curandGenerator_t handle, unsigned long long *output,
                                      size_t count) {
  return generate(__func__, handle, output, count, integers, true);
}
curandStatus_t curandGeneratePoisson(curandGenerator_t handle, unsigned *output, size_t count,
                                     double lambda) {
  return generate(__func__, handle, output, count, poisson, lambda);
}

#define GENERATE_FLOATS(Float, suffix)                                                             \
  curandStatus_t curandGenerateUniform##suffix(curandGenerator_t handle, Float *output,            \
                                               size_t count) {                                     \
    return generate(__func__, handle, output, count, uniform<Float>);                              \
  }                                                                                                \
  curandStatus_t curandGenerateNormal##suffix(curandGenerator_t handle, Float *output,             \
                                              size_t count, Float mean, Float deviation) {         \
    return generate(__func__, handle, output, count, normal<Float>, mean, deviation, false);       \
  }                                                                                                \
  curandStatus_t curandGenerateLogNormal##suffix(curandGenerator_t handle, Float *output,          \
                                                 size_t count, Float mean, Float deviation) {      \
    return generate(__func__, handle, output, count, normal<Float>, mean, deviation, true);        \
  }
GENERATE_FLOATS(float, )
GENERATE_FLOATS(double, Double)

curandStatus_t curandCreatePoissonDistribution(double lambda,
                                               curandDiscreteDistribution_t *distribution) {
  return entry([&] {
    const std::shared_ptr<const PoissonTable> table = PoissonTable::of(lambda);
    curandDiscreteDistribution_t &created = deref(distribution), memory = nullptr;
    curandDiscreteDistribution_st head = table->view;
    const size_t columnBytes = table->columns.size() * sizeof *head.columns;
    requireSuccess(cudaMalloc(&memory, sizeof head + columnBytes), CURAND_STATUS_ALLOCATION_FAILED);
    head.columns = reinterpret_cast<decltype(head.columns)>(memory + 1);
    requireSuccess(cudaMemcpy(memory, &head, sizeof head, cudaMemcpyHostToDevice),
                   CURAND_STATUS_PREEXISTING_FAILURE);
    requireSuccess(
        cudaMemcpy(memory + 1, table->columns.data(), columnBytes, cudaMemcpyHostToDevice),
        CURAND_STATUS_PREEXISTING_FAILURE);
    auto &live = runtime::immortal<LiveDistributions>();
    const std::lock_guard lock(live.mutex);
    live.all.insert(memory);
    created = memory;
  });
}

curandStatus_t curandDestroyDistribution(curandDiscreteDistribution_t distribution) {
  return entry([&] {
    auto &live = runtime::immortal<LiveDistributions>();
    const std::lock_guard lock(live.mutex);
    require(live.all.erase(distribution), CURAND_STATUS_NOT_INITIALIZED,
            "the distribution is null or destroyed");
    cudaFree(distribution);
  });
}

curandStatus_t curandGetDirectionVectors32(curandDirectionVectors32_t *vectors[],
                                           curandDirectionVectorSet_t set) {
  return entry([&] { getDirections<unsigned>(vectors, set, CURAND_DIRECTION_VECTORS_32_JOEKUO6); });
}
curandStatus_t curandGetDirectionVectors64(curandDirectionVectors64_t *vectors[],
                                           curandDirectionVectorSet_t set) {
  return entry([&] {
    getDirections<unsigned long long>(vectors, set, CURAND_DIRECTION_VECTORS_64_JOEKUO6);
  });
}
curandStatus_t curandGetScrambleConstants32(unsigned **) {
  return entry([] { refuseScrambling(CURAND_STATUS_OUT_OF_RANGE); });
}
curandStatus_t curandGetScrambleConstants64(unsigned long long **) {
  return entry([] { refuseScrambling(CURAND_STATUS_OUT_OF_RANGE); });
}
