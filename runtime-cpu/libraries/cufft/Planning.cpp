// The entry points that describe a transform. Each form of description (1d, 2d, 3d and Many) has
// four entry points: two that make a plan, and two that return the size of the work area that the
// plan would need.
#include "runtime-cpu/libraries/cufft/Plan.h"

#include <algorithm>
#include <bit>

using namespace cucc::cufft;

namespace {

constexpr int kDoubleBit = CUFFT_Z2Z ^ CUFFT_C2C;

Kind kindOf(bool hasRealInput, bool hasRealOutput) {
  if (hasRealInput)
    return Kind::RealToComplex;
  return hasRealOutput ? Kind::ComplexToReal : Kind::ComplexToComplex;
}

struct Types {
  Types(cufftType type) : precision(type & kDoubleBit ? CUDA_R_64F : CUDA_R_32F) {
    const int single = type & ~kDoubleBit;
    require(single == CUFFT_C2C || single == CUFFT_R2C || single == CUFFT_C2R, CUFFT_INVALID_TYPE,
            "the type is not a cufftType");
    kind = kindOf(single == CUFFT_R2C, single == CUFFT_C2R);
  }

  Types(cudaDataType input, cudaDataType output, cudaDataType execution) {
    constexpr std::pair<cudaDataType, cudaDataType> kRealAndComplex[] = {{CUDA_R_16F, CUDA_C_16F},
                                                                         {CUDA_R_16BF, CUDA_C_16BF},
                                                                         {CUDA_R_32F, CUDA_C_32F},
                                                                         {CUDA_R_64F, CUDA_C_64F}};
    for (const auto &[real, complex] : kRealAndComplex) {
      const auto isEither = [&](cudaDataType type) { return type == real || type == complex; };
      if (!isEither(input) || !isEither(output) || !isEither(execution) ||
          (input == real && output == real))
        continue;
      precision = real;
      kind = kindOf(input == real, output == real);
      return;
    }
    cucc::library::refuse(CUFFT_INVALID_TYPE, "the types must have one floating-point precision, "
                                              "and the input or the output must be complex");
  }

  Kind kind;
  cudaDataType precision;
};

/// Refuses a product that would not fit in the address space.
Size checkedProduct(Size a, Size b) {
  Size product;
  require(!__builtin_mul_overflow(a, b, &product) && product < Size(1) << 48, CUFFT_INVALID_SIZE,
          "the data would not fit in the address space");
  return product;
}

template <class Int>
PerAxis stridesOf(const Array &array, int rank, const Int *embedding, Size stride, Size distance) {
  requireValid(stride > 0 && distance > 0, "strides and distances must be positive");
  PerAxis strides = {distance};
  strides[rank] = stride;
  for (int axis = rank; axis > 1; --axis) {
    requireValid(embedding[axis - 1] > 0, "the embedded sizes must be positive");
    strides[axis - 1] = checkedProduct(strides[axis], embedding[axis - 1]);
  }
  // The extents of one transform and of the whole batch must fit too.
  checkedProduct(strides[1], array.lengths[1]);
  checkedProduct(distance, array.lengths[0]);
  return strides;
}

template <class Int>
Transform describeMany(int rank, const Int *n, const Int *inembed, Size istride, Size idist,
                       const Int *onembed, Size ostride, Size odist, Types types, Size batch) {
  requireValid(rank >= 1 && rank <= 3, "the rank must be 1, 2 or 3");
  requireValid(!inembed == !onembed, "inembed and onembed must both be null, or neither");
  Transform transform{types.kind, types.precision, rank, {batch, 1, 1, 1}};
  std::copy_n(&deref(n), rank, &transform.lengths[1]);
  Size elements = 1;
  for (Size length : transform.lengths) {
    require(length > 0, CUFFT_INVALID_SIZE, "the sizes and the batch must be positive");
    elements = checkedProduct(elements, length);
  }
  if (transform.realBytes() == 2)
    require(std::has_single_bit(uint64_t(elements / batch)), CUFFT_NOT_SUPPORTED,
            "in 16-bit precision, the sizes must be powers of two");
  if (inembed) {
    transform.inputStrides =
        stridesOf(transform.arrayOf(false, false), rank, inembed, istride, idist);
    transform.outputStrides =
        stridesOf(transform.arrayOf(true, false), rank, onembed, ostride, odist);
    transform.hasStrides = true;
  }
  return transform;
}

Transform describePacked(std::initializer_list<int> n, cufftType type, int batch) {
  return describeMany<int>(n.size(), n.begin(), nullptr, 0, 0, nullptr, 0, 0, type, batch);
}

/// Stores the size of the work area in `workSize`, once for each of the plan's devices.
void answerSize(const Plan &plan, const Transform &transform, size_t *workSize) {
  std::fill_n(&deref(workSize), std::max<size_t>(plan.devices.size(), 1),
              transform.workAreaBytes());
}

// The following functions take a callback, `describe`, in place of a Transform, because they must
// check their own arguments before the transform's are checked.

void planAtOnce(cufftHandle *handle, const auto &describe) {
  deref(handle) = 0;
  auto made = std::make_shared<Plan>();
  made->make(describe());
  *handle = Plan::add(made);
}

void makePlan(cufftHandle handle, size_t *workSize, const auto &describe) {
  const std::shared_ptr<Plan> plan = Plan::from(handle);
  deref(workSize);
  plan->make(describe());
  answerSize(*plan, plan->transform(), workSize);
}

void getSize(cufftHandle handle, size_t *workSize, const auto &describe) {
  const std::shared_ptr<Plan> plan = Plan::from(handle);
  answerSize(*plan, describe(), workSize);
}

} // namespace

#define CUCC_DESCRIBE_1d [&] { return describePacked({nx}, type, batch); }
#define CUCC_DESCRIBE_2d [&] { return describePacked({nx, ny}, type, 1); }
#define CUCC_DESCRIBE_3d [&] { return describePacked({nx, ny, nz}, type, 1); }
#define CUCC_DESCRIBE_AS(...)                                                                      \
  [&] {                                                                                            \
    return describeMany(rank, n, inembed, istride, idist, onembed, ostride, odist,                 \
                        Types(__VA_ARGS__), batch);                                                \
  }
#define CUCC_DESCRIBE_Many CUCC_DESCRIBE_AS(type)

#define CUCC_DEFINE(shape, ...)                                                                    \
  cufftResult cufftPlan##shape(cufftHandle *handle, __VA_ARGS__) {                                 \
    return entry([&] { planAtOnce(handle, CUCC_DESCRIBE_##shape); });                              \
  }                                                                                                \
  cufftResult cufftMakePlan##shape(cufftHandle handle, __VA_ARGS__, size_t *workSize) {            \
    return entry([&] { makePlan(handle, workSize, CUCC_DESCRIBE_##shape); });                      \
  }                                                                                                \
  cufftResult cufftGetSize##shape(cufftHandle handle, __VA_ARGS__, size_t *workSize) {             \
    return entry([&] { getSize(handle, workSize, CUCC_DESCRIBE_##shape); });                       \
  }                                                                                                \
  cufftResult cufftEstimate##shape(__VA_ARGS__, size_t *workSize) {                                \
    return entry([&] { deref(workSize) = CUCC_DESCRIBE_##shape().workAreaBytes(); });              \
  }
CUCC_FFT_SHAPES(CUCC_DEFINE)

cufftResult cufftMakePlanMany64(cufftHandle handle, CUCC_FFT_MANY(long long), size_t *workSize) {
  return entry([&] { makePlan(handle, workSize, CUCC_DESCRIBE_Many); });
}

cufftResult cufftGetSizeMany64(cufftHandle handle, CUCC_FFT_MANY(long long), size_t *workSize) {
  return entry([&] { getSize(handle, workSize, CUCC_DESCRIBE_Many); });
}

cufftResult cufftXtMakePlanMany(cufftHandle handle, CUCC_FFT_TYPED) {
  return entry(
      [&] { makePlan(handle, workSize, CUCC_DESCRIBE_AS(inputType, outputType, executionType)); });
}

cufftResult cufftXtGetSizeMany(cufftHandle handle, CUCC_FFT_TYPED) {
  return entry(
      [&] { getSize(handle, workSize, CUCC_DESCRIBE_AS(inputType, outputType, executionType)); });
}

cufftResult cufftGetSize(cufftHandle handle, size_t *workSize) {
  return entry([&] { getSize(handle, workSize, [&] { return Plan::from(handle)->transform(); }); });
}
