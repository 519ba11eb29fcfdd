// The functions that do no arithmetic: handles and their settings, and copies.
#include "cublasXt.h"
#include "runtime-cpu/libraries/blas/Call.h"
#include "runtime-cpu/submit/LibraryHandles.h"

#include <optional>

using namespace cucc::blas;

namespace {

/// Validates the share of the work that cublasXt is asked to give to the CPU. The setting is
/// otherwise ignored, because the CPU does all of the work anyway.
void checkCpuShare(cublasXtHandle_t handle, cublasXtBlasOp_t operation, float ratio) {
  Handle::from(handle);
  requireValid(operation < CUBLASXT_ROUTINE_MAX, "there is no such routine");
  requireValid(ratio >= 0 && ratio <= 1, "the ratio must be from 0 to 1");
}

int deviceCount() {
  int count = 0;
  cudaGetDeviceCount(&count);
  return count;
}

int multiprocessorCount() {
  int count = 0;
  cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, 0);
  return count;
}

void copyMatrix(cudaMemcpyKind kind, Size rows, Size columns, Size bytes, const void *from,
                Size fromStride, void *to, Size toStride, std::optional<cudaStream_t> stream) {
  requireValid(rows >= 0 && columns >= 0, "a size is negative");
  requireValid(bytes > 0 && fromStride > 0 && toStride > 0,
               "a stride or an element's size is not positive");
  if (!rows || !columns)
    return;
  require(fromStride >= rows && toStride >= rows, CUBLAS_STATUS_MAPPING_ERROR,
          "a leading dimension is too small");
  const bool hadError = cudaPeekAtLastError();
  const cudaError_t error = stream
                                ? cudaMemcpy2DAsync(to, toStride * bytes, from, fromStride * bytes,
                                                    rows * bytes, columns, kind, *stream)
                                : cudaMemcpy2D(to, toStride * bytes, from, fromStride * bytes,
                                               rows * bytes, columns, kind);
  // A library's failure must not become the thread's last error.
  if (error && !hadError)
    cudaGetLastError();
  requireSuccess(error, CUBLAS_STATUS_MAPPING_ERROR);
}

/// A vector is copied as a matrix of one row.
void copyVector(cudaMemcpyKind kind, Size n, Size bytes, const void *from, Size fromStride,
                void *to, Size toStride, std::optional<cudaStream_t> stream) {
  require(n >= 0, CUBLAS_STATUS_MAPPING_ERROR, "a size is negative");
  copyMatrix(kind, 1, n, bytes, from, fromStride, to, toStride, stream);
}

} // namespace

const char *cublasGetStatusName(cublasStatus_t status) { return nameOf(status); }
const char *cublasGetStatusString(cublasStatus_t status) { return descriptionOf(status); }
size_t cublasGetCudartVersion() { return CUDART_VERSION; }

cublasStatus_t cublasGetVersion_v2(cublasHandle_t, int *version) {
  return entry([&] { deref(version) = CUBLAS_VERSION; });
}

cublasStatus_t cublasGetProperty(libraryPropertyType type, int *value) {
  return entry([&] { deref(value) = propertyOf(type); });
}

cublasStatus_t cublasCreate_v2(cublasHandle_t *handle) {
  return entry([&] {
    requireSuccess(cucc::library::actAsAllocation(), CUBLAS_STATUS_NOT_INITIALIZED);
    createHandle(handle);
  });
}
cublasStatus_t cublasXtCreate(cublasXtHandle_t *handle) {
  return entry([&] { createHandle(handle); });
}

cublasStatus_t cublasDestroy_v2(cublasHandle_t handle) {
  return entry([&] {
    Handle::destroy(handle);
    cucc::library::actAsDeviceSynchronize();
  });
}
cublasStatus_t cublasXtDestroy(cublasXtHandle_t handle) {
  return entry([&] { Handle::destroy(handle); });
}

cublasStatus_t cublasSetWorkspace_v2(cublasHandle_t handle, void *, size_t) {
  return entry([&] { Handle::from(handle); });
}

/// Defines the setter and the getter of a member of Handle. `isValid` tests `value`.
#define CUCC_SETTING(prefix, name, T, member, isValid, reason)                                     \
  cublasStatus_t prefix##Set##name(prefix##Handle_t handle, T value) {                             \
    return entry([&] {                                                                             \
      Handle &state = Handle::from(handle);                                                        \
      requireValid(isValid, reason);                                                               \
      state.member = value;                                                                        \
    });                                                                                            \
  }                                                                                                \
  cublasStatus_t prefix##Get##name(prefix##Handle_t handle, T *value) {                            \
    return entry([&] { deref(value) = static_cast<T>(Handle::from(handle).member); });             \
  }
#define CUCC_MODE(prefix, name, T, member, count)                                                  \
  CUCC_SETTING(prefix, name, T, member, unsigned(value) < (count), "the value is not a " #T)
CUCC_SETTING(cublas, Stream_v2, cudaStream_t, stream, true, "")
CUCC_MODE(cublas, PointerMode_v2, cublasPointerMode_t, pointerMode, 2)
CUCC_MODE(cublas, AtomicsMode, cublasAtomicsMode_t, atomicsMode, 2)
CUCC_MODE(cublas, MathMode, cublasMath_t, mathMode, 32)
CUCC_MODE(cublas, EmulationStrategy, cublasEmulationStrategy_t, emulationStrategy, 3)
CUCC_MODE(cublas, EmulationSpecialValuesSupport, cudaEmulationSpecialValuesSupport, specialValues,
          0x10000)
CUCC_MODE(cublas, FixedPointEmulationMantissaControl, cudaEmulationMantissaControl, mantissaControl,
          2)
CUCC_SETTING(cublas, FixedPointEmulationMaxMantissaBitCount, int, maxMantissaBits, value >= 0,
             "the number of bits must not be negative")
CUCC_SETTING(cublas, FixedPointEmulationMantissaBitOffset, int, mantissaBitOffset, true, "")
CUCC_SETTING(cublas, FixedPointEmulationMantissaBitCountPointer, int *, mantissaBitCount, true, "")
CUCC_SETTING(cublas, SmCountTarget, int, smCountTarget,
             value >= 0 && value <= multiprocessorCount(),
             "the target must be from 0 to the number of multiprocessors")
CUCC_SETTING(cublasXt, BlockDim, int, blockSize, value > 0, "the block size must be positive")
CUCC_MODE(cublasXt, PinningMemMode, cublasXtPinnedMemMode_t, pinningMode, 2)

cublasStatus_t cublasLoggerConfigure(int isOn, int, int, const char *) {
  return entry([&] { requireNoLog(isOn); });
}
cublasStatus_t cublasSetLoggerCallback(cublasLogCallback callback) {
  return entry([&] { requireNoLog(callback); });
}
cublasStatus_t cublasGetLoggerCallback(cublasLogCallback *callback) {
  return entry([&] { deref(callback) = nullptr; });
}

cublasStatus_t cublasXtDeviceSelect(cublasXtHandle_t handle, int count, int devices[]) {
  return entry([&] {
    Handle &state = Handle::from(handle);
    const auto exists = [](int device) { return device >= 0 && device < deviceCount(); };
    requireValid(count > 0 && devices && std::all_of(devices, devices + count, exists),
                 "at least one device must be listed, and each must exist");
    state.hasDevices = true;
  });
}

cublasStatus_t cublasXtGetNumBoards(int count, int[], int *boards) {
  return entry([&] { deref(boards) = count; });
}
cublasStatus_t cublasXtMaxBoards(int *boards) {
  return entry([&] { deref(boards) = deviceCount(); });
}

cublasStatus_t cublasXtSetCpuRoutine(cublasXtHandle_t handle, cublasXtBlasOp_t operation,
                                     cublasXtOpType_t, void *) {
  return entry([&] { checkCpuShare(handle, operation, 0); });
}

cublasStatus_t cublasXtSetCpuRatio(cublasXtHandle_t handle, cublasXtBlasOp_t operation,
                                   cublasXtOpType_t, float ratio) {
  return entry([&] { checkCpuShare(handle, operation, ratio); });
}

#define CUCC_COPIES(Verb, suffix, Int, kind)                                                       \
  cublasStatus_t Verb##Vector##suffix(Int n, Int bytes, const void *x, Int incx, void *y,          \
                                      Int incy) {                                                  \
    return entry([&] { copyVector(kind, n, bytes, x, incx, y, incy, {}); });                       \
  }                                                                                                \
  cublasStatus_t Verb##VectorAsync##suffix(Int n, Int bytes, const void *x, Int incx, void *y,     \
                                           Int incy, cudaStream_t stream) {                        \
    return entry([&] { copyVector(kind, n, bytes, x, incx, y, incy, stream); });                   \
  }                                                                                                \
  cublasStatus_t Verb##Matrix##suffix(Int rows, Int columns, Int bytes, const void *a, Int lda,    \
                                      void *b, Int ldb) {                                          \
    return entry([&] { copyMatrix(kind, rows, columns, bytes, a, lda, b, ldb, {}); });             \
  }                                                                                                \
  cublasStatus_t Verb##MatrixAsync##suffix(Int rows, Int columns, Int bytes, const void *a,        \
                                           Int lda, void *b, Int ldb, cudaStream_t stream) {       \
    return entry([&] { copyMatrix(kind, rows, columns, bytes, a, lda, b, ldb, stream); });         \
  }
CUCC_COPIES(cublasSet, , int, cudaMemcpyHostToDevice)
CUCC_COPIES(cublasGet, , int, cudaMemcpyDeviceToHost)
CUCC_COPIES(cublasSet, _64, int64_t, cudaMemcpyHostToDevice)
CUCC_COPIES(cublasGet, _64, int64_t, cudaMemcpyDeviceToHost)
