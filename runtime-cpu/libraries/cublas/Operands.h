// What cuBLAS's routines are written with. The functions here check the arguments that describe an
// operand or an option, and give them the form that submitted work takes.
#pragma once

#include "runtime-cpu/libraries/blas/Call.h"

namespace cucc::cublas {

using namespace blas;

using Operation = cublasOperation_t;
using Fill = cublasFillMode_t;
using Diagonal = cublasDiagType_t;
using Side = cublasSideMode_t;

/// BLAS's letters for each kind of option, in the order of cuBLAS's values.
constexpr std::string_view lettersOf(Operation) { return "NTC"; }
constexpr std::string_view lettersOf(Fill) { return "LU"; }
constexpr std::string_view lettersOf(Diagonal) { return "NU"; }
constexpr std::string_view lettersOf(Side) { return "LR"; }

template <class Option> char letter(Option option) {
  requireValid(unsigned(option) < lettersOf(option).size(), "an option has no such value");
  return lettersOf(option)[option];
}

inline Size size(Size value) {
  requireValid(value >= 0, "a size is negative");
  return value;
}

/// Accepts any increment, as the routines of level 1 do.
inline Matrix anyVector(Pointer x, Size n, Size increment) {
  return {x + (increment < 0 && n > 0 ? (1 - n) * increment : 0), n, 1, increment, 0};
}

inline Matrix vector(Pointer x, Size n, Size increment) {
  requireValid(increment != 0, "an increment is zero");
  return anyVector(x, size(n), increment);
}

inline Matrix matrix(Pointer a, Size rows, Size columns, Size leadingDimension) {
  requireValid(leadingDimension >= std::max<Size>(size(rows), 1),
               "a leading dimension is too small");
  return {a, rows, size(columns), 1, leadingDimension};
}

/// Returns a matrix that has these rows and columns after the operation.
inline Matrix matrix(Operation operation, Pointer a, Size rows, Size columns,
                     Size leadingDimension) {
  if (letter(operation) == 'N')
    return matrix(a, rows, columns, leadingDimension);
  return matrix(a, columns, rows, leadingDimension)
      .transposed()
      .conjugated(operation == CUBLAS_OP_C);
}

inline Matrix packedTriangle(Pointer a, Size n) { return Matrix::dense(a, size(n) * (n + 1) / 2); }

/// Where the matrices of a batch are: at a fixed stride, or in an array of pointers.
struct BatchPointer {
  BatchPointer(Pointer first, Size stride = 0) : start(first), stride(stride) {}
  BatchPointer(const void *const *pointers, Type type) : start(pointers, type), isIndirect(true) {}
  template <class T>
  BatchPointer(T *const *pointers)
      : BatchPointer(reinterpret_cast<const void *const *>(pointers),
                     typeOf(static_cast<T *>(nullptr))) {}

  /// Returns the batch of `count` matrices like `shape`, which must have been made from `start`.
  Batch of(const Matrix &shape, Size count) const {
    return {shape, start.address, size(count), stride * sizeOf(start.type), isIndirect};
  }
  Batch matrices(Size rows, Size columns, Size leadingDimension, Size count) const {
    return of(matrix(start, rows, columns, leadingDimension), count);
  }

  Pointer start;
  Size stride = 0;
  bool isIndirect = false;
};

/// One of several routines that share `kFunction`, which tells them apart by `kChoices`.
template <auto kFunction, auto... kChoices>
constexpr auto variant =
    [](const Call &call, const auto &...arguments) { kFunction(call, kChoices..., arguments...); };

/// The plain form of a batched routine, whose last parameter is the size of the batch.
template <auto kBatched>
constexpr auto batchOfOne = [](const auto &...arguments) { kBatched(arguments..., 1); };

} // namespace cucc::cublas
