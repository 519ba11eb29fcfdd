#include "runtime-cpu/api/entry/Entry.h"

#include "runtime-cpu/device/Observer.h"
#include "runtime-cpu/engine/Block.h"
#include "runtime-cpu/support/ErrorLog.h"

namespace cucc::runtime {

/// Returns the driver API's closest equivalent of `error`.
static int toDriverError(cudaError_t error) {
  if (driverErrorName(error))
    return error;
  return error == cudaErrorInvalidDeviceFunction ? CUDA_ERROR_INVALID_HANDLE
                                                 : CUDA_ERROR_INVALID_VALUE;
}

cudaError_t &lastError() {
  Block *block = Block::running();
  return block ? block->lastError() : Caller::self().lastError;
}

const char *driverErrorName(int code) {
  switch (code) {
#define CUCC_RUNTIME_ERROR(name, code, text)
#define CUCC_DRIVER_ERROR(name, code)                                                              \
  case code:                                                                                       \
    return #name;
#include "cucc/api/errors.def"
  }
  return nullptr;
}

int noteRefusal(const char *symbol, Api api, const Refusal &refusal) noexcept {
  // "Not ready" is a status rather than a failure, so it is neither logged nor made the last error.
  if (refusal.code == cudaErrorNotReady)
    return refusal.code;
  if (Observer *observer = observerOf(Topic::Memory); observer && !Block::running())
    observer->onApiError(refusal.code, cudaGetErrorName(refusal.code),
                         cudaGetErrorString(refusal.code));
  // The log's callbacks come first, so that their own calls cannot change this call's last error.
  logRefusal(std::string(unversioned(symbol)).c_str(), refusal.reason.c_str());
  return api == Api::Driver ? toDriverError(refusal.code) : lastError() = refusal.code;
}

int noteCallBeforeInit(const char *symbol) noexcept {
  logRefusal(std::string(unversioned(symbol)).c_str(),
             "cuInit must be called first, and a child process may not use its parent's CUDA");
  return CUDA_ERROR_NOT_INITIALIZED;
}

void refuseNullArgument(unsigned position) {
  refuse(cudaErrorInvalidValue, format("argument %u must not be null", position).c_str());
}

} // namespace cucc::runtime
