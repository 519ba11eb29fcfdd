// Matrices whose element type is known only at run time, so that one routine serves every type.
#pragma once

#include "cuComplex.h"
#include "library_types.h"

#include <complex>
#include <cstdint>

struct __half;
struct __nv_bfloat16;

namespace cucc::blas {

using Size = int64_t;
using Type = cudaDataType;
/// Holds a scalar of any type.
using Number = std::complex<double>;

constexpr Type realOf(Type type) {
  switch (type) {
  case CUDA_C_8I:
    return CUDA_R_8I;
  case CUDA_C_16F:
    return CUDA_R_16F;
  case CUDA_C_16BF:
    return CUDA_R_16BF;
  case CUDA_C_32F:
    return CUDA_R_32F;
  case CUDA_C_64F:
    return CUDA_R_64F;
  default:
    return type;
  }
}

constexpr bool isComplex(Type type) { return realOf(type) != type; }

/// Returns 0 for a type that is not supported.
constexpr Size sizeOf(Type type) {
  switch (type) {
  case CUDA_R_8I:
    return 1;
  case CUDA_C_8I:
  case CUDA_R_16F:
  case CUDA_R_16BF:
    return 2;
  case CUDA_C_16F:
  case CUDA_C_16BF:
  case CUDA_R_32F:
  case CUDA_R_32I:
    return 4;
  case CUDA_C_32F:
  case CUDA_R_64F:
    return 8;
  case CUDA_C_64F:
    return 16;
  default:
    return 0;
  }
}

/// Returns the work type of `type`: the BLAS type (S, D, C or Z) in which arithmetic on its
/// elements is done.
constexpr Type workTypeOf(Type type) {
  return realOf(type) == CUDA_R_64F ? type : isComplex(type) ? CUDA_C_32F : CUDA_R_32F;
}

/// Calls `body(T{})`, where T is the C++ type for `type`, which must be a BLAS type (S, D, C or Z).
template <class Body> auto withWorkType(Type type, const Body &body) {
  switch (type) {
  case CUDA_R_32F:
    return body(float{});
  case CUDA_R_64F:
    return body(double{});
  case CUDA_C_32F:
    return body(std::complex<float>{});
  default:
    return body(std::complex<double>{});
  }
}

template <class T> T narrowTo(Number number) {
  if constexpr (std::is_floating_point_v<T>)
    return T(number.real());
  else
    return T(number);
}

constexpr Type typeOf(const __half *) { return CUDA_R_16F; }
constexpr Type typeOf(const __nv_bfloat16 *) { return CUDA_R_16BF; }
constexpr Type typeOf(const float *) { return CUDA_R_32F; }
constexpr Type typeOf(const double *) { return CUDA_R_64F; }
constexpr Type typeOf(const cuComplex *) { return CUDA_C_32F; }
constexpr Type typeOf(const cuDoubleComplex *) { return CUDA_C_64F; }
constexpr Type typeOf(const Number *) { return CUDA_C_64F; }
constexpr Type typeOf(const int *) { return CUDA_R_32I; }

/// An address, with the type of the elements there.
struct Pointer {
  Pointer() = default;
  Pointer(const void *address, Type type)
      : address(static_cast<char *>(const_cast<void *>(address))), type(type) {}
  template <class T> Pointer(const T *typed) : Pointer(typed, typeOf(typed)) {}

  Pointer operator+(Size elements) const { return {address + elements * sizeOf(type), type}; }
  template <class T> T *as() const { return reinterpret_cast<T *>(address); }

  char *address = nullptr;
  Type type = CUDA_R_32F;
};

/// A strided view of a matrix, with strides counted in elements. A vector is a matrix of one
/// column.
struct Matrix {
  static Matrix dense(Pointer origin, Size rows, Size columns = 1) {
    return {origin, rows, columns, 1, rows};
  }

  Type type() const { return origin.type; }
  bool isEmpty() const { return rows <= 0 || columns <= 0; }
  bool hasDenseColumns() const { return rowStride == 1 || rows == 1; }
  Pointer at(Size row, Size column) const {
    return origin + (row * rowStride + column * columnStride);
  }
  /// Returns the element with the lowest address. BLAS expects this address for a vector with a
  /// negative increment.
  Pointer lowest() const {
    return at(rowStride < 0 ? rows - 1 : 0, columnStride < 0 ? columns - 1 : 0);
  }

  /// Returns a block, clipped to the matrix.
  Matrix block(Size row, Size column, Size height, Size width) const {
    return {at(row, column),
            std::min(height, rows - row),
            std::min(width, columns - column),
            rowStride,
            columnStride,
            isConjugated};
  }
  Matrix rowsFrom(Size row, Size height) const { return block(row, 0, height, columns); }
  Matrix columnsFrom(Size column, Size width) const { return block(0, column, rows, width); }
  Matrix transposed() const {
    return {origin, columns, rows, columnStride, rowStride, isConjugated};
  }
  Matrix conjugated(bool conjugates = true) const {
    return {origin,    rows,         columns,
            rowStride, columnStride, isConjugated != (conjugates && isComplex(type()))};
  }

  Pointer origin;
  Size rows = 0, columns = 0, rowStride = 1, columnStride = 0;
  bool isConjugated = false;
};

constexpr Size divideUp(Size value, Size divisor) { return (value + divisor - 1) / divisor; }

/// Estimates the nanoseconds that one thread takes to read or write `elements` elements, at 32
/// GB/s.
constexpr double costOfStreaming(double elements, Type type) {
  return elements * sizeOf(type) / 32;
}
/// Estimates the nanoseconds that `count` multiply-adds take in a matrix product, at 64 per
/// nanosecond for float.
constexpr double costOfProducts(double count, Type type) {
  return count * sizeOf(type) * (isComplex(type) ? 2 : 1) / 256;
}

} // namespace cucc::blas
