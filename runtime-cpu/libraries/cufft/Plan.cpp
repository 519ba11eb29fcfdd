#include "runtime-cpu/libraries/cufft/Plan.h"

#include "runtime-cpu/submit/LibraryCalls.h"
#include "runtime-cpu/submit/LibraryHandles.h"
#include "runtime-cpu/support/Error.h"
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

void refuseUnsupported(const char *feature) {
  runtime::report("cuFFT: %s are not supported", feature);
  library::refuse(CUFFT_NOT_SUPPORTED);
}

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
  require(found != plans.live.end(), CUFFT_INVALID_PLAN);
  return found->second;
}

void Plan::make(const Transform &wanted) {
  require(!made, CUFFT_INVALID_PLAN);
  require(!library::prepare(), CUFFT_INTERNAL_ERROR);
  // FFTW would abort if it could not have its tables.
  size_t free = 0, total = 0;
  cudaMemGetInfo(&free, &total);
  require(size_t(wanted.spectrum().strides[0] * 2 * wanted.realBytes()) <=
              total * std::max<size_t>(devices.size(), 1),
          CUFFT_ALLOC_FAILED);
  made = wanted;
  programFor(wanted.kind == Kind::ComplexToReal ? CUFFT_INVERSE : CUFFT_FORWARD, false);
}

const Transform &Plan::transform() const {
  require(isMade(), CUFFT_INVALID_PLAN);
  return *made;
}

void Plan::setCallback(bool stores, const Callback &callback) {
  const std::lock_guard lock(mutex);
  callbacks[stores] = callback;
  programs = {};
}

std::shared_ptr<const Program> Plan::programFor(int sign, bool isInPlace) {
  const std::lock_guard lock(mutex);
  std::shared_ptr<const Program> &program = programs[2 * (sign > 0) + isInPlace];
  if (!program)
    program = std::make_shared<Program>(*made, sign, isInPlace, callbacks[0], callbacks[1]);
  return program;
}

void Plan::execute(const char *name, void *input, void *output, int direction) {
  const Transform &what = transform();
  if (what.kind == Kind::ComplexToReal)
    direction = CUFFT_INVERSE;
  require(direction == CUFFT_FORWARD ||
              (direction == CUFFT_INVERSE && what.kind != Kind::RealToComplex),
          CUFFT_INVALID_VALUE);
  require(input || callbacks[0].function, CUFFT_INVALID_VALUE);
  require(output || callbacks[1].function, CUFFT_EXEC_FAILED);
  // Real data too must be aligned as complex data is.
  for (bool isOutput : {false, true})
    require(callbacks[isOutput].function ||
                reinterpret_cast<uintptr_t>(isOutput ? output : input) % (2 * what.realBytes()) ==
                    0,
            CUFFT_INVALID_VALUE);
  const bool usesArea = devices.empty() && what.workAreaBytes();
  require(!usesArea || allocatesWorkArea || workArea, CUFFT_NO_WORKSPACE);
  const cudaError_t error = library::submit(
      stream, name,
      [=, program = programFor(direction, input == output), area = usesArea ? workArea : nullptr] {
        program->run(input, output, area);
      });
  require(!error, CUFFT_EXEC_FAILED);
}

} // namespace cucc::cufft
