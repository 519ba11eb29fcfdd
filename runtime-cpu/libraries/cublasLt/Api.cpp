// cuBLASLt's entry points, except those of its descriptors.
#include "runtime-cpu/libraries/blas/Sum.h"
#include "runtime-cpu/libraries/cublasLt/Matmul.h"

#include <atomic>

using namespace cucc::cublasLt;

namespace {

/// Programs can set and get the capacity, but it has no effect, because we have no heuristics
/// cache.
std::atomic<size_t> heuristicsCacheCapacity = 8192;

/// Checks the handle and the descriptors of a matmul. If C's layout is null, C has the layout of D.
Problem problemOf(cublasLtHandle_t handle, cublasLtMatmulDesc_t operation, cublasLtMatrixLayout_t a,
                  cublasLtMatrixLayout_t b, cublasLtMatrixLayout_t c, cublasLtMatrixLayout_t d) {
  Handle::from(handle);
  return {open<Matmul>(operation), open<Layout>(a), open<Layout>(b), open<Layout>(c ? c : d),
          open<Layout>(d)};
}

void checkAlgorithm(const cublasLtMatmulAlgo_t &algo) {
  requireSupported(uint32_t(algo.data[0]) == Algorithm::kTag, "the algorithm is not initialised");
}

void initialise(cublasLtMatmulAlgo_t &algo) {
  static_assert(sizeof(Algorithm) <= sizeof algo);
  algo = {};
  new (&algo) Algorithm;
}

uint64_t capability(cublasLtMatmulAlgoCapAttributes_t attribute) {
  switch (attribute) {
  case CUBLASLT_ALGO_CAP_STRIDED_BATCH_SUPPORT:
  case CUBLASLT_ALGO_CAP_OUT_OF_PLACE_RESULT_SUPPORT:
  case CUBLASLT_ALGO_CAP_POINTER_ARRAY_BATCH_SUPPORT:
  case CUBLASLT_ALGO_CAP_MIN_ALIGNMENT_A_BYTES ... CUBLASLT_ALGO_CAP_MIN_ALIGNMENT_D_BYTES:
    return 1;
  case CUBLASLT_ALGO_CAP_POINTER_MODE_MASK:
    return 2 * CUBLASLT_POINTER_MODE_MASK_ALPHA_DEVICE_VECTOR_BETA_HOST - 1;
  case CUBLASLT_ALGO_CAP_EPILOGUE_MASK:
    return 2 * CUBLASLT_EPILOGUE_BGRADB - 1;
  case CUBLASLT_ALGO_CAP_NUMERICAL_IMPL_FLAGS:
    return CUBLASLT_NUMERICAL_IMPL_FLAGS_FMA;
  default:
    requireValid(unsigned(attribute) <= CUBLASLT_ALGO_CAP_FLOATING_POINT_EMULATION_SUPPORT,
                 "there is no such attribute");
    return 0;
  }
}

} // namespace

const char *cublasLtGetStatusName(cublasStatus_t status) { return nameOf(status); }
const char *cublasLtGetStatusString(cublasStatus_t status) { return descriptionOf(status); }
size_t cublasLtGetVersion() { return CUBLAS_VERSION; }
size_t cublasLtGetCudartVersion() { return CUDART_VERSION; }

cublasStatus_t cublasLtGetProperty(libraryPropertyType type, int *value) {
  return entry([&] { deref(value) = propertyOf(type); });
}

cublasStatus_t cublasLtHeuristicsCacheSetCapacity(size_t capacity) {
  heuristicsCacheCapacity = capacity;
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasLtHeuristicsCacheGetCapacity(size_t *capacity) {
  return entry([&] { deref(capacity) = heuristicsCacheCapacity; });
}

cublasStatus_t cublasLtCreate(cublasLtHandle_t *handle) {
  return entry([&] { createHandle(handle); });
}

cublasStatus_t cublasLtDestroy(cublasLtHandle_t handle) {
  return entry([&] {
    requireValid(handle, "the handle is null");
    Handle::destroy(handle);
  });
}

cublasStatus_t cublasLtMatmul(cublasLtHandle_t handle, cublasLtMatmulDesc_t operation,
                              const void *alpha, const void *a, cublasLtMatrixLayout_t aLayout,
                              const void *b, cublasLtMatrixLayout_t bLayout, const void *beta,
                              const void *c, cublasLtMatrixLayout_t cLayout, void *d,
                              cublasLtMatrixLayout_t dLayout, const cublasLtMatmulAlgo_t *algo,
                              void *workspace, size_t workspaceBytes, cudaStream_t stream) {
  return entry([&, name = __func__] {
    const Problem problem = problemOf(handle, operation, aLayout, bLayout, cLayout, dLayout);
    requireValid(workspace || !workspaceBytes, "the workspace is null");
    if (algo)
      checkAlgorithm(*algo);
    problem.submit(name, stream, alpha, a, b, beta, c, d);
  });
}

cublasStatus_t cublasLtMatrixTransform(cublasLtHandle_t handle,
                                       cublasLtMatrixTransformDesc_t operation, const void *alpha,
                                       const void *a, cublasLtMatrixLayout_t aLayout,
                                       const void *beta, const void *b,
                                       cublasLtMatrixLayout_t bLayout, void *c,
                                       cublasLtMatrixLayout_t cLayout, cudaStream_t stream) {
  return entry([&, name = __func__] {
    Handle::from(handle);
    const Transform &transform = open<Transform>(operation);
    const Type scale = transform.scaleType;
    const Batch results = matricesOf(open<Layout>(cLayout), c);
    requireSupportedTypes(sizeOf(scale) && isComplex(scale) == isComplex(results.shape.type()));
    requireSupported(uint32_t(transform.pointerMode) <= CUBLASLT_POINTER_MODE_DEVICE,
                     "vectors of scalars are not supported");
    const Call call{name, stream, transform.pointerMode == CUBLASLT_POINTER_MODE_DEVICE};
    const auto weightOf = [&](const void *scalar, const void *matrix) {
      return scalar && (matrix || !call.hasScalarsOnDevice) ? call.scalar({scalar, scale})
                                                            : Scalar();
    };
    const auto term = [&](const Scalar &weight, const void *start, cublasLtMatrixLayout_t layout,
                          int32_t transposition) {
      if (weight.isKnownZero())
        return in({});
      const Batch batch = matricesOf(open<Layout>(layout), start, transposition);
      requireValid(batch.shape.rows == results.shape.rows &&
                       batch.shape.columns == results.shape.columns && batch.count == results.count,
                   "the shapes of the matrices do not fit together");
      requireSupportedTypes(isComplex(batch.shape.type()) == isComplex(scale));
      return in(batch);
    };
    const Scalar first = weightOf(alpha, a), second = weightOf(beta, b);
    call.submit(
        [=](const Batch &as, const Batch &bs, const Batch &cs) {
          forEachOf(cs.count, 30 + costOfStreaming(3.0 * cs.shape.rows * cs.shape.columns, scale),
                    [&](Size i) {
                      add({first, as[i]}, {second, bs[i]}, cs[i], workTypeForScale(scale));
                    });
        },
        term(first, a, aLayout, transform.transa), term(second, b, bLayout, transform.transb),
        out(results));
  });
}

cublasStatus_t
cublasLtMatmulAlgoGetHeuristic(cublasLtHandle_t handle, cublasLtMatmulDesc_t operation,
                               cublasLtMatrixLayout_t aLayout, cublasLtMatrixLayout_t bLayout,
                               cublasLtMatrixLayout_t cLayout, cublasLtMatrixLayout_t dLayout,
                               cublasLtMatmulPreference_t preference, int requested,
                               cublasLtMatmulHeuristicResult_t results[], int *count) {
  return entry([&] {
    problemOf(handle, operation, aLayout, bLayout, cLayout, dLayout);
    open<Preference>(preference);
    requireValid(requested > 0 && results && count, "there is no room for a result");
    results[0] = {{}, 0, CUBLAS_STATUS_SUCCESS, 1, {}};
    initialise(results[0].algo);
    *count = 1;
  });
}

cublasStatus_t
cublasLtMatmulAlgoCheck(cublasLtHandle_t handle, cublasLtMatmulDesc_t operation,
                        cublasLtMatrixLayout_t aLayout, cublasLtMatrixLayout_t bLayout,
                        cublasLtMatrixLayout_t cLayout, cublasLtMatrixLayout_t dLayout,
                        const cublasLtMatmulAlgo_t *algo, cublasLtMatmulHeuristicResult_t *result) {
  return entry([&] {
    problemOf(handle, operation, aLayout, bLayout, cLayout, dLayout);
    checkAlgorithm(deref(algo));
    deref(result) = {*algo, 0, CUBLAS_STATUS_SUCCESS, 1, {}};
  });
}

cublasStatus_t cublasLtMatmulAlgoGetIds(cublasLtHandle_t handle, cublasComputeType_t computeType,
                                        cudaDataType scaleType, cudaDataType aType,
                                        cudaDataType bType, cudaDataType cType, cudaDataType dType,
                                        int requested, int ids[], int *count) {
  return entry([&] {
    Handle::from(handle);
    checkTypes(computeType, scaleType, aType, bType, cType, dType);
    requireValid(requested > 0 && ids && count, "there is no room for a result");
    ids[0] = 0;
    *count = 1;
  });
}

cublasStatus_t cublasLtMatmulAlgoInit(cublasLtHandle_t handle, cublasComputeType_t computeType,
                                      cudaDataType scaleType, cudaDataType aType,
                                      cudaDataType bType, cudaDataType cType, cudaDataType dType,
                                      int, cublasLtMatmulAlgo_t *algo) {
  return entry([&] {
    Handle::from(handle);
    checkTypes(computeType, scaleType, aType, bType, cType, dType);
    initialise(deref(algo));
  });
}

cublasStatus_t cublasLtMatmulAlgoCapGetAttribute(const cublasLtMatmulAlgo_t *algo,
                                                 cublasLtMatmulAlgoCapAttributes_t attribute,
                                                 void *value, size_t bytes, size_t *written) {
  return entry([&] {
    open<Algorithm>(algo);
    const uint64_t found = capability(attribute);
    const bool isEmptyList =
        attribute == CUBLASLT_ALGO_CAP_TILE_IDS || attribute == CUBLASLT_ALGO_CAP_STAGES_IDS;
    const size_t size = attribute == CUBLASLT_ALGO_CAP_NUMERICAL_IMPL_FLAGS ? 8 : 4;
    if (!isEmptyList)
      answer(std::as_bytes(std::span(&found, 1)).first(size), value, bytes, written);
    else if (written)
      *written = 0;
  });
}

cublasStatus_t cublasLtLoggerSetCallback(cublasLtLoggerCallback_t callback) {
  return entry([&] { requireNoLog(callback); });
}
cublasStatus_t cublasLtLoggerSetFile(FILE *file) {
  return entry([&] { requireNoLog(file); });
}
cublasStatus_t cublasLtLoggerOpenFile(const char *path) {
  return entry([&] { requireNoLog(path); });
}
cublasStatus_t cublasLtLoggerSetLevel(int level) {
  return entry([&] { requireNoLog(level); });
}
cublasStatus_t cublasLtLoggerSetMask(int mask) {
  return entry([&] { requireNoLog(mask); });
}
cublasStatus_t cublasLtLoggerForceDisable() { return CUBLAS_STATUS_SUCCESS; }
