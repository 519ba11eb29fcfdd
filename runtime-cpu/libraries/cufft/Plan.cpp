#include "runtime-cpu/libraries/cufft/Plan.h"

#include "runtime-cpu/submit/LibraryCalls.h"
#include "runtime-cpu/submit/LibraryHandles.h"
#include "runtime-cpu/support/Lifetime.h"

#include <unordered_map>

namespace cucc::cufft {
namespace {

struct Plans {
  std::mutex mutex;
  std::unordered_map<cufftHandle, std::shared_ptr<Plan>> live;
  cufftHandle last = 0;
};

} // namespace

cufftHandle Plan::add(std::shared_ptr<Plan> plan) {
  Plans &plans = runtime::immortal<Plans>();
  const std::lock_guard lock(plans.mutex);
  plans.live[++plans.last] = std::move(plan);
  return plans.last;
}

void Plan::destroy(cufftHandle handle) {
  const std::shared_ptr<Plan> outlivesLock = from(handle);
  if (outlivesLock->isMade())
    library::actAsFree();
  Plans &plans = runtime::immortal<Plans>();
  const std::lock_guard lock(plans.mutex);
  plans.live.erase(handle);
}

std::shared_ptr<Plan> Plan::from(cufftHandle handle) {
  Plans &plans = runtime::immortal<Plans>();
  const std::lock_guard lock(plans.mutex);
  const auto found = plans.live.find(handle);
  require(found != plans.live.end(), CUFFT_INVALID_PLAN, "the handle names no plan");
  return found->second;
}

void Plan::make(const Transform &wanted) {
  require(!made, CUFFT_INVALID_PLAN, "a plan can be made only once");
  requireSuccess(library::prepare(), CUFFT_INTERNAL_ERROR);
  // FFTW would abort if it could not allocate its tables.
  size_t free = 0, total = 0;
  cudaMemGetInfo(&free, &total);
  require(size_t(wanted.spectrum().strides[0] * 2 * wanted.realBytes()) <=
              total * std::max<size_t>(devices.size(), 1),
          CUFFT_ALLOC_FAILED, "one transform is larger than the memory of the devices");
  made = wanted;
  decompositionFor(wanted.kind == Kind::ComplexToReal ? CUFFT_INVERSE : CUFFT_FORWARD, false);
}

const Transform &Plan::transform() const {
  require(isMade(), CUFFT_INVALID_PLAN, "the plan has been created, but not made");
  return *made;
}

void Plan::setCallback(bool stores, const Callback &callback) {
  const std::lock_guard lock(mutex);
  callbacks[stores] = callback;
  decompositions = {};
}

std::shared_ptr<const Decomposition> Plan::decompositionFor(int sign, bool isInPlace) {
  const std::lock_guard lock(mutex);
  std::shared_ptr<const Decomposition> &decomposition = decompositions[2 * (sign > 0) + isInPlace];
  if (!decomposition)
    decomposition =
        std::make_shared<Decomposition>(*made, sign, isInPlace, callbacks[0], callbacks[1]);
  return decomposition;
}

void Plan::execute(const char *name, void *input, void *output, int direction) {
  const Transform &what = transform();
  if (what.kind == Kind::ComplexToReal)
    direction = CUFFT_INVERSE;
  requireValid(direction == CUFFT_FORWARD ||
                   (direction == CUFFT_INVERSE && what.kind != Kind::RealToComplex),
               "the direction must be CUFFT_FORWARD, or CUFFT_INVERSE with complex input");
  requireValid(input || callbacks[0].function, "the input is null");
  require(output || callbacks[1].function, CUFFT_EXEC_FAILED, "the output is null");
  for (bool isOutput : {false, true}) {
    const auto address = reinterpret_cast<uintptr_t>(isOutput ? output : input);
    requireValid(
        callbacks[isOutput].function || address % (2 * what.realBytes()) == 0,
        "the input and the output must be aligned as complex numbers, even if they are real");
  }
  const bool usesArea = devices.empty() && what.workAreaBytes();
  require(!usesArea || allocatesWorkArea || workArea, CUFFT_NO_WORKSPACE,
          "automatic allocation is off, and no work area has been set");
  const cudaError_t error = library::submit(
      stream, name,
      [=, decomposition = decompositionFor(direction, input == output),
       area = usesArea ? workArea : nullptr] { decomposition->run(input, output, area); });
  requireSuccess(error, CUFFT_EXEC_FAILED);
}

} // namespace cucc::cufft
