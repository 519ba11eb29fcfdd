#include "runtime-cpu/libraries/cublas/Legacy.h"

#include "cublas.h"

#include <mutex>
#include <utility>

namespace cucc::cublas {

static std::mutex mutex;
static cublasHandle_t sharedHandle;
static thread_local cublasStatus_t lastStatus;

cublasHandle_t legacyHandle() {
  const std::lock_guard lock(mutex);
  if (!sharedHandle)
    cublasCreate_v2(&sharedHandle);
  return sharedHandle;
}

void keepLegacyStatus(cublasStatus_t status) {
  if (status)
    lastStatus = status;
}

} // namespace cucc::cublas

using namespace cucc::cublas;

cublasStatus_t cublasInit() {
  return legacyHandle() ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_NOT_INITIALIZED;
}

cublasStatus_t cublasShutdown() {
  const std::lock_guard lock(mutex);
  return sharedHandle ? cublasDestroy_v2(std::exchange(sharedHandle, nullptr))
                      : CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasGetError() { return std::exchange(lastStatus, CUBLAS_STATUS_SUCCESS); }
cublasStatus_t cublasGetVersion(int *version) { return cublasGetVersion_v2(nullptr, version); }
cublasStatus_t cublasSetKernelStream(cudaStream_t stream) {
  return cublasSetStream_v2(legacyHandle(), stream);
}

cublasStatus_t cublasAlloc(int n, int bytes, void **pointer) {
  return entry([&] {
    requireValid(n > 0 && bytes > 0, "a size is not positive");
    requireSuccess(cudaMalloc(&deref(pointer), size_t(n) * bytes), CUBLAS_STATUS_ALLOC_FAILED);
  });
}

cublasStatus_t cublasFree(void *pointer) {
  return entry([&] { requireSuccess(cudaFree(pointer), CUBLAS_STATUS_INTERNAL_ERROR); });
}
