// The functions that do no arithmetic: handles and their settings, and copies.
#include "cublasXt.h"
#include "runtime-cpu/libraries/blas/Call.h"
#include "runtime-cpu/submit/LibraryHandles.h"

#include <optional>

using namespace cucc::blas;

namespace {

template <class T>
cublasStatus_t set(const char *function, const void *handle, T Handle::*member,
                   std::type_identity_t<T> value, bool isValid) {
  return entry(function, [&] {
    Handle &state = Handle::from(handle);
    check(isValid, "the value is not valid");
    state.*member = value;
  });
}

template <class T, class Result>
cublasStatus_t get(const char *function, const void *handle, T Handle::*member, Result *result) {
  return entry(function, [&] {
    const T value = Handle::from(handle).*member;
    deref(result) = Result(value);
  });
}

/// For settings that are only checked, because they change nothing on a CPU.
cublasStatus_t accept(const char *function, const void *handle, bool isValid) {
  return entry(function, [&] {
    Handle::from(handle);
    check(isValid, "the value is not valid");
  });
}

template <class AnyHandle> cublasStatus_t create(const char *function, AnyHandle *handle) {
  return entry(function, [&] {
    AnyHandle &result = deref(handle);
    result = static_cast<AnyHandle>(Handle::create());
  });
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

/// A vector is a matrix of one row.
cublasStatus_t copyMatrix(const char *function, cudaMemcpyKind kind, Size rows, Size columns,
                          Size bytes, const void *from, Size fromStride, void *to, Size toStride,
                          std::optional<cudaStream_t> stream) {
  return entry(function, [&] {
    check(rows >= 0 && columns >= 0, "a size is negative");
    check(bytes > 0 && fromStride > 0 && toStride > 0,
          "a stride or an element's size is not positive");
    if (!rows || !columns)
      return;
    require(fromStride >= rows && toStride >= rows, CUBLAS_STATUS_MAPPING_ERROR);
    const bool hadError = cudaPeekAtLastError();
    const cudaError_t error =
        stream ? cudaMemcpy2DAsync(to, toStride * bytes, from, fromStride * bytes, rows * bytes,
                                   columns, kind, *stream)
               : cudaMemcpy2D(to, toStride * bytes, from, fromStride * bytes, rows * bytes, columns,
                              kind);
    if (error && !hadError)
      cudaGetLastError();
    require(!error, CUBLAS_STATUS_MAPPING_ERROR);
  });
}

cublasStatus_t copyVector(const char *function, cudaMemcpyKind kind, Size n, Size bytes,
                          const void *from, Size fromStride, void *to, Size toStride,
                          std::optional<cudaStream_t> stream) {
  return n < 0 ? CUBLAS_STATUS_MAPPING_ERROR
               : copyMatrix(function, kind, 1, n, bytes, from, fromStride, to, toStride, stream);
}

} // namespace

const char *cublasGetStatusName(cublasStatus_t status) { return nameOf(status); }
const char *cublasGetStatusString(cublasStatus_t status) { return descriptionOf(status); }
size_t cublasGetCudartVersion() { return CUDART_VERSION; }

cublasStatus_t cublasGetVersion_v2(cublasHandle_t, int *version) {
  return entry(__func__, [&] { deref(version) = CUBLAS_VERSION; });
}

cublasStatus_t cublasGetProperty(libraryPropertyType type, int *value) {
  return entry(__func__, [&] { deref(value) = propertyOf(type); });
}

cublasStatus_t cublasCreate_v2(cublasHandle_t *handle) {
  return cucc::library::actAsAllocation() ? CUBLAS_STATUS_NOT_INITIALIZED
                                          : create(__func__, handle);
}
cublasStatus_t cublasXtCreate(cublasXtHandle_t *handle) { return create(__func__, handle); }

cublasStatus_t cublasDestroy_v2(cublasHandle_t handle) {
  return entry(__func__, [&] {
    Handle::destroy(handle);
    cucc::library::actAsDeviceSynchronize();
  });
}
cublasStatus_t cublasXtDestroy(cublasXtHandle_t handle) {
  return entry(__func__, [&] { Handle::destroy(handle); });
}

cublasStatus_t cublasSetWorkspace_v2(cublasHandle_t handle, void *, size_t) {
  return accept(__func__, handle, true);
}

#define CUCC_SETTING(prefix, name, T, member, isValid)                                             \
  cublasStatus_t prefix##Set##name(prefix##Handle_t handle, T value) {                             \
    return set(__func__, handle, &Handle::member, value, isValid);                                 \
  }                                                                                                \
  cublasStatus_t prefix##Get##name(prefix##Handle_t handle, T *value) {                            \
    return get(__func__, handle, &Handle::member, value);                                          \
  }
CUCC_SETTING(cublas, Stream_v2, cudaStream_t, stream, true)
CUCC_SETTING(cublas, PointerMode_v2, cublasPointerMode_t, pointerMode, unsigned(value) <= 1)
CUCC_SETTING(cublas, AtomicsMode, cublasAtomicsMode_t, atomicsMode, unsigned(value) <= 1)
CUCC_SETTING(cublas, MathMode, cublasMath_t, mathMode, unsigned(value) < 32)
CUCC_SETTING(cublas, EmulationStrategy, cublasEmulationStrategy_t, emulationStrategy,
             unsigned(value) <= 2)
CUCC_SETTING(cublas, SmCountTarget, int, smCountTarget,
             value >= 0 && value <= multiprocessorCount())
CUCC_SETTING(cublasXt, BlockDim, int, blockSize, value > 0)
CUCC_SETTING(cublasXt, PinningMemMode, cublasXtPinnedMemMode_t, pinningMode, unsigned(value) <= 1)

cublasStatus_t cublasXtDeviceSelect(cublasXtHandle_t handle, int count, int devices[]) {
  const auto exists = [](int device) { return device >= 0 && device < deviceCount(); };
  return set(__func__, handle, &Handle::hasDevices, true,
             count > 0 && devices && std::all_of(devices, devices + count, exists));
}

cublasStatus_t cublasXtGetNumBoards(int count, int[], int *boards) {
  return entry(__func__, [&] { deref(boards) = count; });
}
cublasStatus_t cublasXtMaxBoards(int *boards) {
  return entry(__func__, [&] { deref(boards) = deviceCount(); });
}

// The CPU does all of the work anyway.
cublasStatus_t cublasXtSetCpuRoutine(cublasXtHandle_t handle, cublasXtBlasOp_t operation,
                                     cublasXtOpType_t, void *) {
  return accept(__func__, handle, operation < CUBLASXT_ROUTINE_MAX);
}

cublasStatus_t cublasXtSetCpuRatio(cublasXtHandle_t handle, cublasXtBlasOp_t operation,
                                   cublasXtOpType_t, float ratio) {
  return accept(__func__, handle, operation < CUBLASXT_ROUTINE_MAX && ratio >= 0 && ratio <= 1);
}

#define CUCC_COPIES(Verb, suffix, Int, kind)                                                       \
  cublasStatus_t Verb##Vector##suffix(Int n, Int bytes, const void *x, Int incx, void *y,          \
                                      Int incy) {                                                  \
    return copyVector(__func__, kind, n, bytes, x, incx, y, incy, {});                             \
  }                                                                                                \
  cublasStatus_t Verb##VectorAsync##suffix(Int n, Int bytes, const void *x, Int incx, void *y,     \
                                           Int incy, cudaStream_t stream) {                        \
    return copyVector(__func__, kind, n, bytes, x, incx, y, incy, stream);                         \
  }                                                                                                \
  cublasStatus_t Verb##Matrix##suffix(Int rows, Int columns, Int bytes, const void *a, Int lda,    \
                                      void *b, Int ldb) {                                          \
    return copyMatrix(__func__, kind, rows, columns, bytes, a, lda, b, ldb, {});                   \
  }                                                                                                \
  cublasStatus_t Verb##MatrixAsync##suffix(Int rows, Int columns, Int bytes, const void *a,        \
                                           Int lda, void *b, Int ldb, cudaStream_t stream) {       \
    return copyMatrix(__func__, kind, rows, columns, bytes, a, lda, b, ldb, stream);               \
  }
CUCC_COPIES(cublasSet, , int, cudaMemcpyHostToDevice)
CUCC_COPIES(cublasGet, , int, cudaMemcpyDeviceToHost)
CUCC_COPIES(cublasSet, _64, int64_t, cudaMemcpyHostToDevice)
CUCC_COPIES(cublasGet, _64, int64_t, cudaMemcpyDeviceToHost)
