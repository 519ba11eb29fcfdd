// Helpers shared by cuBLAS's routines. They check the arguments that describe an operand or an
// option, and convert them to the form that submitted work uses.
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

/// Returns a view of a vector. Any increment is accepted, even zero, as in the level-1 routines.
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

/// Returns a view of `a` with `operation` applied. `rows` and `columns` are the dimensions after
/// the operation.
inline Matrix matrix(Operation operation, Pointer a, Size rows, Size columns,
                     Size leadingDimension) {
  if (letter(operation) == 'N')
    return matrix(a, rows, columns, leadingDimension);
  return matrix(a, columns, rows, leadingDimension)
      .transposed()
      .conjugated(operation == CUBLAS_OP_C);
}

inline Matrix packedTriangle(Pointer a, Size n) { return Matrix::dense(a, size(n) * (n + 1) / 2); }

/// Locates the matrices of a batch, either by a fixed stride or through an array of pointers.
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

/// Binds `kChoices` to the parameters of `kFunction` that follow the Call, so that several routines
/// can share one implementation.
template <auto kFunction, auto... kChoices>
constexpr auto variant =
    [](const Call &call, const auto &...arguments) { kFunction(call, kChoices..., arguments...); };

/// Makes the unbatched form of a batched routine, by passing 1 for its last parameter, the size of
/// the batch.
template <auto kBatched>
constexpr auto batchOfOne = [](const auto &...arguments) { kBatched(arguments..., 1); };

} // namespace cucc::cublas
