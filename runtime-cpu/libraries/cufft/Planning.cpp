// The entry points that describe a transform: each way of describing one, for making a plan and for
// asking what work area it needs.
#include "runtime-cpu/libraries/cufft/Plan.h"

#include <algorithm>
#include <bit>

using namespace cucc::cufft;

namespace {

struct Types {
  Types(cufftType type) : precision(type & 0x40 ? CUDA_R_64F : CUDA_R_32F) {
    const int single = type & ~0x40;
    require(single == CUFFT_C2C || single == CUFFT_R2C || single == CUFFT_C2R, CUFFT_INVALID_TYPE);
    kind = single == CUFFT_C2C   ? Kind::ComplexToComplex
           : single == CUFFT_R2C ? Kind::RealToComplex
                                 : Kind::ComplexToReal;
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
      kind = input == real    ? Kind::RealToComplex
             : output == real ? Kind::ComplexToReal
                              : Kind::ComplexToComplex;
      return;
    }
    cucc::library::refuse(CUFFT_INVALID_TYPE);
  }

  Kind kind;
  cudaDataType precision;
};

/// Refuses what would not fit in the address space.
Size times(Size a, Size b) {
  Size product;
  require(!__builtin_mul_overflow(a, b, &product) && product < Size(1) << 48, CUFFT_INVALID_SIZE);
  return product;
}

template <class Int>
PerAxis stridesOf(const Array &array, int rank, const Int *embedding, Size stride, Size distance) {
  require(stride > 0 && distance > 0, CUFFT_INVALID_VALUE);
  PerAxis strides = {distance};
  strides[rank] = stride;
  for (int axis = rank; axis > 1; --axis) {
    require(embedding[axis - 1] > 0, CUFFT_INVALID_VALUE);
    strides[axis - 1] = times(strides[axis], embedding[axis - 1]);
  }
  times(strides[1], array.lengths[1]);
  times(distance, array.lengths[0]);
  return strides;
}

template <class Int>
Transform describeMany(int rank, const Int *n, const Int *inembed, Size istride, Size idist,
                       const Int *onembed, Size ostride, Size odist, Types types, Size batch) {
  require(rank >= 1 && rank <= 3 && n && !inembed == !onembed, CUFFT_INVALID_VALUE);
  Transform transform{types.kind, types.precision, rank, {batch, 1, 1, 1}};
  std::copy_n(n, rank, &transform.lengths[1]);
  Size elements = 1;
  for (Size length : transform.lengths) {
    require(length > 0, CUFFT_INVALID_SIZE);
    elements = times(elements, length);
  }
  if (transform.realBytes() == 2)
    require(std::has_single_bit(uint64_t(elements / batch)), CUFFT_NOT_SUPPORTED);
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

/// A plan over several devices has a size for each.
void answerSize(const Plan &plan, const Transform &transform, size_t *workSize) {
  std::fill_n(&deref(workSize), std::max<size_t>(plan.devices.size(), 1),
              transform.workAreaBytes());
}

template <class Describe> cufftResult plan(cufftHandle *handle, const Describe &describe) {
  return entry([&] {
    deref(handle) = 0;
    auto made = std::make_shared<Plan>();
    made->make(describe());
    *handle = Plan::add(made);
  });
}

template <class Describe>
cufftResult makePlan(cufftHandle handle, size_t *workSize, const Describe &describe) {
  return entry([&] {
    const std::shared_ptr<Plan> plan = Plan::from(handle);
    deref(workSize);
    plan->make(describe());
    answerSize(*plan, plan->transform(), workSize);
  });
}

template <class Describe>
cufftResult getSize(cufftHandle handle, size_t *workSize, const Describe &describe) {
  return entry([&] {
    const std::shared_ptr<Plan> plan = Plan::from(handle);
    answerSize(*plan, describe(), workSize);
  });
}

template <class Describe> cufftResult estimate(size_t *workSize, const Describe &describe) {
  return entry([&] { deref(workSize) = describe().workAreaBytes(); });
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
    return plan(handle, CUCC_DESCRIBE_##shape);                                                    \
  }                                                                                                \
  cufftResult cufftMakePlan##shape(cufftHandle handle, __VA_ARGS__, size_t *workSize) {            \
    return makePlan(handle, workSize, CUCC_DESCRIBE_##shape);                                      \
  }                                                                                                \
  cufftResult cufftGetSize##shape(cufftHandle handle, __VA_ARGS__, size_t *workSize) {             \
    return getSize(handle, workSize, CUCC_DESCRIBE_##shape);                                       \
  }                                                                                                \
  cufftResult cufftEstimate##shape(__VA_ARGS__, size_t *workSize) {                                \
    return estimate(workSize, CUCC_DESCRIBE_##shape);                                              \
  }
CUCC_FFT_SHAPES(CUCC_DEFINE)

cufftResult cufftMakePlanMany64(cufftHandle handle, CUCC_FFT_MANY(long long), size_t *workSize) {
  return makePlan(handle, workSize, CUCC_DESCRIBE_Many);
}

cufftResult cufftGetSizeMany64(cufftHandle handle, CUCC_FFT_MANY(long long), size_t *workSize) {
  return getSize(handle, workSize, CUCC_DESCRIBE_Many);
}

cufftResult cufftXtMakePlanMany(cufftHandle handle, CUCC_FFT_TYPED) {
  return makePlan(handle, workSize, CUCC_DESCRIBE_AS(inputType, outputType, executionType));
}

cufftResult cufftXtGetSizeMany(cufftHandle handle, CUCC_FFT_TYPED) {
  return getSize(handle, workSize, CUCC_DESCRIBE_AS(inputType, outputType, executionType));
}

cufftResult cufftGetSize(cufftHandle handle, size_t *workSize) {
  return getSize(handle, workSize, [&] { return Plan::from(handle)->transform(); });
}
