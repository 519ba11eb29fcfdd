#include "runtime-cpu/libraries/blas/Convert.h"

#include "cucc/device/narrow_formats.h"

#include <algorithm>
#include <immintrin.h>
#include <limits>

namespace cucc::blas {
namespace {

enum class Half : uint16_t {};
enum class BFloat16 : uint16_t {};

template <class Body> void withRealType(Type type, const Body &body) {
  switch (type) {
  case CUDA_R_8I:
    return body(int8_t{});
  case CUDA_R_32I:
    return body(int32_t{});
  case CUDA_R_16F:
    return body(Half{});
  case CUDA_R_16BF:
    return body(BFloat16{});
  case CUDA_R_32F:
    return body(float{});
  default:
    return body(double{});
  }
}

template <class To, class From> To convert(From value) {
  if constexpr (std::is_same_v<To, From>)
    return value;
  else if constexpr (std::is_same_v<From, Half>)
    return convert<To>(_cvtsh_ss(uint16_t(value)));
  else if constexpr (std::is_same_v<From, BFloat16>)
    return convert<To>(BFloat16Format::decode(uint16_t(value)));
  else if constexpr (std::is_same_v<To, Half>)
    return To(HalfFormat::encode(float(value)));
  else if constexpr (std::is_same_v<To, BFloat16>)
    return To(BFloat16Format::encode(float(value)));
  else if constexpr (std::is_integral_v<To>)
    return To(
        std::rint(std::clamp<double>(std::isnan(value) ? 0 : value, std::numeric_limits<To>::min(),
                                     std::numeric_limits<To>::max())));
  else
    return To(value);
}

template <class To, class From> void convertRun(const From *from, To *to, Size count) {
  Size done = 0;
  if constexpr (std::is_same_v<From, Half> && std::is_same_v<To, float>) {
    for (; done + 8 <= count; done += 8)
      _mm256_storeu_ps(to + done, _mm256_cvtph_ps(_mm_loadu_si128(
                                      reinterpret_cast<const __m128i *>(from + done))));
  } else if constexpr (std::is_same_v<From, float> && std::is_same_v<To, Half>) {
    for (; done + 8 <= count; done += 8)
      _mm_storeu_si128(reinterpret_cast<__m128i *>(to + done),
                       _mm256_cvtps_ph(_mm256_loadu_ps(from + done), _MM_FROUND_TO_NEAREST_INT));
  }
#pragma omp simd
  for (Size i = done; i < count; ++i)
    to[i] = convert<To>(from[i]);
}

template <class To, class From> void copyColumns(const Matrix &from, const Matrix &to) {
  const Size rows = from.rows, fromStride = from.rowStride, toStride = to.rowStride;
  if (fromStride == 1 && toStride == 1 && from.columnStride == rows && to.columnStride == rows)
    return convertRun(from.origin.as<From>(), to.origin.as<To>(), rows * from.columns);
  for (Size column = 0; column < from.columns; ++column) {
    const From *source = from.origin.as<From>() + column * from.columnStride;
    To *target = to.origin.as<To>() + column * to.columnStride;
    if (fromStride == 1 && toStride == 1)
      convertRun(source, target, rows);
    else
      for (Size row = 0; row < rows; ++row)
        target[row * toStride] = convert<To>(source[row * fromStride]);
  }
}

void copyReals(const Matrix &from, const Matrix &to) {
  withRealType(from.type(), [&]<class From>(From) {
    withRealType(to.type(), [&]<class To>(To) { copyColumns<To, From>(from, to); });
  });
}

/// Views the real parts of a complex matrix, or its imaginary parts if `part` is 1.
Matrix partsOf(const Matrix &matrix, Size part) {
  return {Pointer(matrix.origin.address, realOf(matrix.type())) + part, matrix.rows, matrix.columns,
          2 * matrix.rowStride, 2 * matrix.columnStride};
}

/// Views a complex matrix with dense columns as a real one of twice the height.
Matrix interleavedPartsOf(const Matrix &matrix) {
  return {{matrix.origin.address, realOf(matrix.type())},
          2 * matrix.rows,
          matrix.columns,
          1,
          2 * matrix.columnStride};
}

void negate(const Matrix &reals) {
  withWorkType(reals.type(), [&]<class T>(T) {
    for (Size column = 0; column < reals.columns; ++column)
      for (Size row = 0; row < reals.rows; ++row) {
        T &element = reals.origin.as<T>()[row * reals.rowStride + column * reals.columnStride];
        element = -element;
      }
  });
}

/// Whether the copy is faster row by row. Long strides belong in the outer loop, because they map
/// many elements to a few cache sets.
bool isFasterByRows(const Matrix &from, const Matrix &to) {
  return from.columns > 1 &&
         (from.rows == 1 || std::max(std::abs(from.columnStride), std::abs(to.columnStride)) <
                                std::max(std::abs(from.rowStride), std::abs(to.rowStride)));
}

} // namespace

void copy(const Matrix &from, const Matrix &to) {
  if (isFasterByRows(from, to))
    return copy(from.transposed(), to.transposed());
  if (!isComplex(from.type()))
    return copyReals(from, to);
  if (from.hasDenseColumns() && to.hasDenseColumns())
    copyReals(interleavedPartsOf(from), interleavedPartsOf(to));
  else
    for (Size part : {0, 1})
      copyReals(partsOf(from, part), partsOf(to, part));
  if (from.isConjugated)
    negate(partsOf(to, 1));
}

Number load(Pointer element) {
  Number value;
  withRealType(realOf(element.type), [&]<class T>(T) {
    const T *parts = element.as<T>();
    value = {convert<double>(parts[0]), isComplex(element.type) ? convert<double>(parts[1]) : 0};
  });
  return value;
}

void store(Pointer element, Number value) {
  withRealType(realOf(element.type), [&]<class T>(T) {
    element.as<T>()[0] = convert<T>(value.real());
    if (isComplex(element.type))
      element.as<T>()[1] = convert<T>(value.imag());
  });
}

} // namespace cucc::blas
