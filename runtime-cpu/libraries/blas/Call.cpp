#include "runtime-cpu/libraries/blas/Call.h"

#include "runtime-cpu/support/Handles.h"

namespace cucc::blas {

using Handles = runtime::Handles<Handle, const void *>;

void *Handle::create() {
  requireSuccess(library::prepare(), CUBLAS_STATUS_NOT_INITIALIZED);
  return const_cast<void *>(Handles::add(std::make_shared<Handle>()));
}

void Handle::destroy(const void *handle) {
  from(handle);
  Handles::remove(handle);
}

Handle &Handle::from(const void *handle) {
  const std::shared_ptr<Handle> *found = Handles::find(handle);
  require(found, CUBLAS_STATUS_NOT_INITIALIZED,
          "the handle is null, destroyed or not one of cuBLAS's");
  return **found;
}

static std::pair<const char *, const char *> textsOf(cublasStatus_t status) {
  switch (status) {
#define CUCC_CASE(name, value, description)                                                        \
  case name:                                                                                       \
    return {#name, description};
    CUCC_BLAS_STATUSES(CUCC_CASE)
  default:
    return {"unrecognized status", "unrecognized status"};
  }
}

const char *nameOf(cublasStatus_t status) { return textsOf(status).first; }
const char *descriptionOf(cublasStatus_t status) { return textsOf(status).second; }

int propertyOf(libraryPropertyType property) {
  requireValid(unsigned(property) <= PATCH_LEVEL, "there is no such property");
  return std::array{CUBLAS_VER_MAJOR, CUBLAS_VER_MINOR, CUBLAS_VER_PATCH}[property];
}

Type scaleTypeFor(cublasComputeType_t computeType, Type a, Type b, Type c) {
  const auto accept = [&](bool isSupported, Type scaleType) {
    requireSupportedTypes(isSupported && a == b);
    return scaleType;
  };
  switch (computeType) {
  case CUBLAS_COMPUTE_16F:
  case CUBLAS_COMPUTE_16F_PEDANTIC:
    return accept(a == CUDA_R_16F && c == a, c);
  case CUBLAS_COMPUTE_32I:
  case CUBLAS_COMPUTE_32I_PEDANTIC:
    return accept(a == CUDA_R_8I && c == CUDA_R_32I, c);
  case CUBLAS_COMPUTE_64F:
  case CUBLAS_COMPUTE_64F_PEDANTIC:
  case CUBLAS_COMPUTE_64F_EMULATED_FIXEDPOINT:
    return accept(realOf(a) == CUDA_R_64F && c == a, c);
  case CUBLAS_COMPUTE_32F:
  case CUBLAS_COMPUTE_32F_PEDANTIC:
  case CUBLAS_COMPUTE_32F_FAST_16F:
  case CUBLAS_COMPUTE_32F_FAST_16BF:
  case CUBLAS_COMPUTE_32F_FAST_TF32:
  case CUBLAS_COMPUTE_32F_EMULATED_16BFX9:
    if (a == CUDA_R_16F || a == CUDA_R_16BF)
      return accept(c == a || c == CUDA_R_32F, CUDA_R_32F);
    return accept((realOf(a) == CUDA_R_32F || realOf(a) == CUDA_R_8I) && c == workTypeOf(a), c);
  default:
    return accept(false, c);
  }
}

void Call::submitWork(std::function<void()> work) const {
  const cudaError_t error =
      (waits ? library::submitAndWait : library::submit)(stream, name, std::move(work));
  const bool needsCapturedResult = error == cudaErrorStreamCaptureUnsupported;
  requireSuccess(error, needsCapturedResult ? CUBLAS_STATUS_INTERNAL_ERROR
                                            : CUBLAS_STATUS_EXECUTION_FAILED);
}

} // namespace cucc::blas
