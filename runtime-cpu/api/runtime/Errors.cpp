// Errors and versions.
#include "runtime-cpu/api/Entry.h"

#include "runtime-cpu/engine/Block.h"

using namespace cucc::runtime;

namespace cucc::runtime {

cudaError_t &lastError() {
  Block *block = Block::running();
  return block ? block->lastError : Caller::self().lastError;
}

cudaError_t noteError(cudaError_t error) {
  if (Observer *observer = observerOf(Topic::Memory);
      observer && error != cudaErrorNotReady && !Block::running())
    observer->onApiError(error, cudaGetErrorName(error), cudaGetErrorString(error));
  if (error != cudaErrorNotReady && (Block::running() || !Caller::self().inDriverCall))
    lastError() = error;
  return error;
}

} // namespace cucc::runtime

namespace {

struct Description {
  const char *name, *text;
};

Description describe(cudaError_t error) {
  switch (static_cast<int>(error)) {
#define CUCC_RUNTIME_ERROR(name, code, text)                                                       \
  case code:                                                                                       \
    return {#name, text};
#define CUCC_DRIVER_ERROR(name, code)
#include "cucc/api/errors.def"
  }
  return {"unrecognized error code", "unrecognized error code"};
}

} // namespace

cudaError_t cudaGetLastError() { return std::exchange(lastError(), cudaSuccess); }
cudaError_t cudaPeekAtLastError() { return lastError(); }
const char *cudaGetErrorName(cudaError_t error) { return describe(error).name; }
const char *cudaGetErrorString(cudaError_t error) { return describe(error).text; }

cudaError_t cudaRuntimeGetVersion(int *version) {
  return entry([&] { deref(version) = CUDART_VERSION; });
}
cudaError_t cudaDriverGetVersion(int *version) { return cudaRuntimeGetVersion(version); }
