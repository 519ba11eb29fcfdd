// cuRAND's entry points.

#include "runtime-cpu/libraries/Status.h"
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
using library::require;

namespace {

using Generators = runtime::Handles<Generator, curandGenerator_t>;

/// The distributions in device memory that have not been destroyed.
struct LiveDistributions {
  std::mutex mutex;
  std::set<curandDiscreteDistribution_t> all;
};

curandStatus_t entry(const auto &body) {
  // Tables are computed on the caller's thread.
  const runtime::PreservedHostState preserved;
  return library::statusOf<CURAND_STATUS_ALLOCATION_FAILED>(body);
}

template <class T> T &result(T *pointer) {
  require(pointer, CURAND_STATUS_NOT_INITIALIZED);
  return *pointer;
}

curandStatus_t with(curandGenerator_t handle, const auto &body) {
  return entry([&] { body(*result(Generators::find(handle))); });
}

curandStatus_t create(curandGenerator_t *handle, curandRngType_t type, bool isOnHost) {
  return entry([&] {
    curandGenerator_t &created = result(handle);
    auto generator = std::make_shared<Generator>(type, isOnHost);
    require(isOnHost || library::prepare() == cudaSuccess, CURAND_STATUS_INITIALIZATION_FAILED);
    created = Generators::add(std::move(generator));
  });
}

/// `distribution` takes the generator's type, and then `parameters`.
curandStatus_t generate(const char *name, curandGenerator_t handle, void *output, size_t count,
                        auto distribution, auto... parameters) {
  return with(handle, [&](Generator &generator) {
    generator.generate(name, distribution(generator.usableType(), parameters...), output, count);
  });
}

template <class Word>
curandStatus_t getDirections(Directions<Word> **vectors, curandDirectionVectorSet_t set,
                             curandDirectionVectorSet_t plain) {
  return entry([&] {
    if (set == plain + 1)
      refuseScrambling(CURAND_STATUS_OUT_OF_RANGE);
    require(set == plain, CURAND_STATUS_OUT_OF_RANGE);
    result(vectors) = directionVectors<Word>();
  });
}

} // namespace

curandStatus_t curandGetVersion(int *version) {
  return entry([&] { result(version) = CURAND_VERSION; });
}

curandStatus_t curandGetProperty(libraryPropertyType type, int *value) {
  return entry([&] {
    constexpr int kParts[] = {CURAND_VER_MAJOR, CURAND_VER_MINOR, CURAND_VER_PATCH};
    require(unsigned(type) < std::size(kParts), CURAND_STATUS_OUT_OF_RANGE);
    result(value) = kParts[type];
  });
}

curandStatus_t curandCreateGenerator(curandGenerator_t *handle, curandRngType_t type) {
  return create(handle, type, false);
}
curandStatus_t curandCreateGeneratorHost(curandGenerator_t *handle, curandRngType_t type) {
  return create(handle, type, true);
}
curandStatus_t curandDestroyGenerator(curandGenerator_t handle) {
  return with(handle, [&](Generator &generator) {
    if (generator.hasDeviceState())
      library::actAsFree();
    Generators::remove(handle);
  });
}

curandStatus_t curandSetStream(curandGenerator_t handle, cudaStream_t stream) {
  return with(handle, [&](Generator &generator) { generator.stream = stream; });
}
curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t handle,
                                                  unsigned long long seed) {
  return with(handle, [&](Generator &generator) { generator.setSeed(seed); });
}
curandStatus_t curandSetGeneratorOffset(curandGenerator_t handle, unsigned long long offset) {
  return with(handle, [&](Generator &generator) { generator.setOffset(offset); });
}
curandStatus_t curandSetGeneratorOrdering(curandGenerator_t handle, curandOrdering_t order) {
  return with(handle, [&](Generator &generator) { generator.setOrdering(order); });
}
curandStatus_t curandSetQuasiRandomGeneratorDimensions(curandGenerator_t handle,
                                                       unsigned dimensions) {
  return with(handle, [&](Generator &generator) { generator.setDimensions(dimensions); });
}
curandStatus_t curandGenerateSeeds(curandGenerator_t handle) {
  return with(handle, [](Generator &generator) { generator.restart(); });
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

#define GENERATE_REALS(Real, suffix)                                                               \
  curandStatus_t curandGenerateUniform##suffix(curandGenerator_t handle, Real *output,             \
                                               size_t count) {                                     \
    return generate(__func__, handle, output, count, uniform<Real>);                               \
  }                                                                                                \
  curandStatus_t curandGenerateNormal##suffix(curandGenerator_t handle, Real *output,              \
                                              size_t count, Real mean, Real deviation) {           \
    return generate(__func__, handle, output, count, normal<Real>, mean, deviation, false);        \
  }                                                                                                \
  curandStatus_t curandGenerateLogNormal##suffix(curandGenerator_t handle, Real *output,           \
                                                 size_t count, Real mean, Real deviation) {        \
    return generate(__func__, handle, output, count, normal<Real>, mean, deviation, true);         \
  }
GENERATE_REALS(float, )
GENERATE_REALS(double, Double)

curandStatus_t curandCreatePoissonDistribution(double lambda,
                                               curandDiscreteDistribution_t *distribution) {
  return entry([&] {
    const std::shared_ptr<const PoissonTable> table = PoissonTable::of(lambda);
    curandDiscreteDistribution_t &created = result(distribution), memory = nullptr;
    curandDiscreteDistribution_st head = table->view;
    const size_t columnBytes = table->columns.size() * sizeof *head.columns;
    require(cudaMalloc(&memory, sizeof head + columnBytes) == cudaSuccess,
            CURAND_STATUS_ALLOCATION_FAILED);
    head.columns = reinterpret_cast<decltype(head.columns)>(memory + 1);
    require(cudaMemcpy(memory, &head, sizeof head, cudaMemcpyHostToDevice) == cudaSuccess &&
                cudaMemcpy(memory + 1, table->columns.data(), columnBytes,
                           cudaMemcpyHostToDevice) == cudaSuccess,
            CURAND_STATUS_PREEXISTING_FAILURE);
    auto &live = runtime::immortal<LiveDistributions>();
    const std::lock_guard lock(live.mutex);
    live.all.insert(created = memory);
  });
}

curandStatus_t curandDestroyDistribution(curandDiscreteDistribution_t distribution) {
  return entry([&] {
    auto &live = runtime::immortal<LiveDistributions>();
    const std::lock_guard lock(live.mutex);
    require(live.all.erase(distribution), CURAND_STATUS_NOT_INITIALIZED);
    cudaFree(distribution);
  });
}

curandStatus_t curandGetDirectionVectors32(curandDirectionVectors32_t *vectors[],
                                           curandDirectionVectorSet_t set) {
  return getDirections<unsigned>(vectors, set, CURAND_DIRECTION_VECTORS_32_JOEKUO6);
}
curandStatus_t curandGetDirectionVectors64(curandDirectionVectors64_t *vectors[],
                                           curandDirectionVectorSet_t set) {
  return getDirections<unsigned long long>(vectors, set, CURAND_DIRECTION_VECTORS_64_JOEKUO6);
}
curandStatus_t curandGetScrambleConstants32(unsigned **) {
  return entry([] { refuseScrambling(CURAND_STATUS_OUT_OF_RANGE); });
}
curandStatus_t curandGetScrambleConstants64(unsigned long long **) {
  return curandGetScrambleConstants32(nullptr);
}
