#include "runtime-cpu/libraries/cublasLt/Matmul.h"

#include "runtime-cpu/libraries/blas/Product.h"
#include "runtime-cpu/libraries/cublasLt/Epilogues.h"

#include <algorithm>

namespace cucc::cublasLt {
namespace {

/// The role of the bias vector. As a gradient, it receives the row sums of D, of A, or of B
/// transposed.
enum class Bias { None, Added, GradientOfD, GradientOfA, GradientOfB };

struct EpilogueKind {
  uint32_t epilogue;
  Activation activation;
  Bias bias = Bias::None;
  bool hasAuxiliary = false;

  bool hasMask() const {
    return activation == Activation::Relu || activation == Activation::ReluGradient;
  }
  bool isGradient() const { return activation >= Activation::ReluGradient; }
};

constexpr EpilogueKind kEpilogueKinds[] = {
    {CUBLASLT_EPILOGUE_DEFAULT, Activation::None},
    {CUBLASLT_EPILOGUE_BIAS, Activation::None, Bias::Added},
    {CUBLASLT_EPILOGUE_BGRADA, Activation::None, Bias::GradientOfA},
    {CUBLASLT_EPILOGUE_BGRADB, Activation::None, Bias::GradientOfB},
    {CUBLASLT_EPILOGUE_RELU, Activation::Relu},
    {CUBLASLT_EPILOGUE_RELU_BIAS, Activation::Relu, Bias::Added},
    {CUBLASLT_EPILOGUE_RELU_AUX, Activation::Relu, Bias::None, true},
    {CUBLASLT_EPILOGUE_RELU_AUX_BIAS, Activation::Relu, Bias::Added, true},
    {CUBLASLT_EPILOGUE_DRELU, Activation::ReluGradient, Bias::None, true},
    {CUBLASLT_EPILOGUE_DRELU_BGRAD, Activation::ReluGradient, Bias::GradientOfD, true},
    {CUBLASLT_EPILOGUE_GELU, Activation::Gelu},
    {CUBLASLT_EPILOGUE_GELU_BIAS, Activation::Gelu, Bias::Added},
    {CUBLASLT_EPILOGUE_GELU_AUX, Activation::Gelu, Bias::None, true},
    {CUBLASLT_EPILOGUE_GELU_AUX_BIAS, Activation::Gelu, Bias::Added, true},
    {CUBLASLT_EPILOGUE_DGELU, Activation::GeluGradient, Bias::None, true},
    {CUBLASLT_EPILOGUE_DGELU_BGRAD, Activation::GeluGradient, Bias::GradientOfD, true}};

EpilogueKind kindOf(const Matmul &operation) {
  const EpilogueKind *found =
      std::ranges::find(kEpilogueKinds, operation.epilogue, &EpilogueKind::epilogue);
  requireValid(found != std::end(kEpilogueKinds), "there is no such epilogue");
  return *found;
}

bool hasRowWeights(const Matmul &operation) {
  return operation.pointerMode >= CUBLASLT_POINTER_MODE_DEVICE_VECTOR;
}
Type biasTypeFor(Type d) { return d == CUDA_R_8I ? CUDA_R_32F : d; }

Batch strided(const Matrix &first, Size stride, Size count) {
  return {first, first.origin.address, count, stride * sizeOf(first.type()), false};
}

Batch auxiliaryOf(const Matmul &operation, const Batch &d) {
  const EpilogueKind kind = kindOf(operation);
  const Size rows = d.shape.rows, columns = d.shape.columns,
             stride = operation.auxiliaryLeadingDimension;
  if (!kind.hasAuxiliary)
    return {};
  requireValid(stride >= rows, "the auxiliary matrix's leading dimension is too small");
  if (!kind.hasMask())
    return strided({{operation.auxiliary, d.shape.type()}, rows, columns, 1, stride},
                   operation.auxiliaryStride, d.count);
  requireValid(stride % 128 == 0 && operation.auxiliaryStride % 128 == 0,
               "the strides of a mask must be multiples of 128 bits");
  return strided({{operation.auxiliary, CUDA_R_8I}, divideUp(rows, 8), columns, 1, stride / 8},
                 operation.auxiliaryStride / 8, d.count);
}

void sumRows(const Matrix &matrix, const Matrix &sums, Type workType) {
  Number room;
  const Pointer one(&room, workType);
  store(one, 1);
  multiply({1, matrix, {one, matrix.columns, 1, 0, 0}, 0, sums, sums, workType});
}

/// The part of a matmul that is submitted to the stream.
struct Work {
  void operator()(const Batch &a, const Batch &b, const Batch &c, const Batch &d,
                  const Batch &alphas, const Batch &betas, const Batch &bias,
                  const Batch &auxiliary) const {
    const bool byRows = !alphas.isEmpty();
    const bool hasSteps = byRows || kind.bias == Bias::Added || kind.activation != Activation::None;
    const Number weight = alpha, betaValue = beta;
    if (!hasSteps && kind.bias == Bias::None && (c.isEmpty() || c.start == d.start))
      return multiply(weight, a, b, betaValue, d, workType);
    forEachOf(d.count, costOf({weight, a.shape, b.shape, betaValue, d.shape, d.shape, workType}),
              [&](Size i) {
                const EpilogueSteps steps{alphas[i],
                                          betas[i],
                                          byRows ? c[i] : Matrix(),
                                          betaValue,
                                          kind.bias == Bias::Added ? bias[i] : Matrix(),
                                          kind.activation,
                                          auxiliary[i]};
                multiply({weight, a[i], b[i], byRows ? 0 : betaValue, c[i], d[i], workType},
                         hasSteps ? Epilogue(std::cref(steps)) : nullptr);
                if (kind.bias >= Bias::GradientOfD)
                  sumRows(kind.bias == Bias::GradientOfD   ? d[i]
                          : kind.bias == Bias::GradientOfA ? a[i]
                                                           : b[i].transposed(),
                          bias[i], workType);
              });
  }

  EpilogueKind kind;
  Type workType;
  Scalar alpha, beta;
};

} // namespace

void checkTypes(cublasComputeType_t computeType, Type scale, Type a, Type b, Type c, Type d) {
  requireValid(a == b && c == d, "A and B, or C and D, have different types");
  // Only cuBLASLt rounds integer products to 8 bits, with floating-point scalars.
  const bool narrows = d == CUDA_R_8I;
  const Type usual = scaleTypeFor(computeType, a, b, narrows ? CUDA_R_32I : d);
  requireValid(scale == (narrows ? CUDA_R_32F : usual),
               "the scale type does not go with the other types");
}

Problem::Problem(const Matmul &operation, const Layout &a, const Layout &b, const Layout &c,
                 const Layout &d)
    : operation(operation), aLayout(a), bLayout(b), cLayout(c), dLayout(d) {
  const Matrix left = matricesOf(a, nullptr, operation.transa).shape,
               right = matricesOf(b, nullptr, operation.transb).shape;
  const Matrix addend = matricesOf(c, nullptr).shape;
  const Batch result = matricesOf(d, nullptr);
  requireValid(!result.isEmpty() && left.rows == result.shape.rows && left.columns == right.rows &&
                   right.columns == result.shape.columns && addend.rows == left.rows &&
                   addend.columns == right.columns,
               "the shapes of the matrices do not fit together");
  requireValid(a.batchCount == d.batchCount && b.batchCount == d.batchCount &&
                   c.batchCount == d.batchCount,
               "the batches have different sizes");
  requireValid(c.order == d.order, "C and D have different orders");
  requireValid(uint32_t(operation.pointerMode) <=
                   CUBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_HOST,
               "there is no such pointer mode");
  checkTypes(operation.computeType, operation.scaleType, a.type, b.type, c.type, d.type);
  requireValid(operation.scalePointers == Matmul().scalePointers,
               "only 8-bit floats have scales and maxima");
  requireValid(operation.fillMode == CUBLAS_FILL_MODE_FULL, "C must be full");
  requireSupported(operation.transc == CUBLAS_OP_N, "C must not be transposed");

  const EpilogueKind kind = kindOf(operation);
  const bool hasEpilogue = kind.epilogue != CUBLASLT_EPILOGUE_DEFAULT;
  requireSupported(
      !(hasEpilogue || hasRowWeights(operation)) || !(isComplex(d.type) || d.type == CUDA_R_32I),
      "epilogues and vectors of scalars need scalars that are neither complex nor integers");
  requireSupported(d.order == CUBLASLT_ORDER_COL || (kind.bias == Bias::None && !kind.hasAuxiliary),
                   "this epilogue needs D in column order");
  requireValid(kind.bias == Bias::None || operation.biasType == -1 ||
                   operation.biasType == biasTypeFor(d.type),
               "the bias must have the type of D");
  requireValid(!kind.hasAuxiliary || operation.auxiliaryType == -1 ||
                   operation.auxiliaryType == d.type,
               "the auxiliary matrix must have the type of D");
  auxiliaryOf(operation, result);
}

void Problem::submit(const char *name, cudaStream_t stream, const void *alpha, const void *a,
                     const void *b, const void *beta, const void *c, void *d) const {
  const EpilogueKind kind = kindOf(operation);
  const Batch results = matricesOf(dLayout, d);
  const Size rows = results.shape.rows, count = results.count;
  const int32_t mode = operation.pointerMode;
  const Call call{name, stream, mode == CUBLASLT_POINTER_MODE_DEVICE};
  const auto scalar = [&](const void *value) { return call.scalar({value, operation.scaleType}); };
  const auto weights = [&](const void *values, bool areUsed, Size stride) {
    return strided(Matrix::dense({values, operation.scaleType}, areUsed ? rows : 0), stride, count);
  };
  const bool hasBetas = mode == CUBLASLT_POINTER_MODE_DEVICE_VECTOR;
  const bool ignoresC = mode == CUBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_ZERO;
  // Where there is a weight for each row, the epilogue applies it, and the common weight is 1.
  const Work work{kind, workTypeForScale(operation.scaleType),
                  hasRowWeights(operation) ? Scalar(1) : scalar(alpha),
                  ignoresC   ? Scalar(0)
                  : hasBetas ? Scalar(1)
                             : scalar(beta)};
  requireValid(c != d || work.beta.isKnownZero() ||
                   (cLayout.leadingDimension == dLayout.leadingDimension &&
                    (count == 1 || cLayout.batchStride == dLayout.batchStride)),
               "C is D, but has another layout");
  requireValid(kind.bias != Bias::None || !operation.bias,
               "there is a bias, but the epilogue has none");
  const Size biasLength = kind.bias == Bias::None          ? 0
                          : kind.bias == Bias::GradientOfB ? results.shape.columns
                                                           : rows;
  const Batch bias = strided(Matrix::dense({operation.bias, biasTypeFor(dLayout.type)}, biasLength),
                             operation.biasStride, count);
  const Batch auxiliary = auxiliaryOf(operation, results);
  call.submit(work, in(matricesOf(aLayout, a, operation.transa)),
              in(matricesOf(bLayout, b, operation.transb)), in(matricesOf(cLayout, c), work.beta),
              out(results), in(weights(alpha, hasRowWeights(operation), operation.alphaStride)),
              in(weights(beta, hasBetas, 0)), kind.bias == Bias::Added ? in(bias) : out(bias),
              kind.isGradient() ? in(auxiliary) : out(auxiliary));
}

} // namespace cucc::cublasLt
