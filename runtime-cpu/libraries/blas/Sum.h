// Weighted sums of two matrices of any types and layouts.
#pragma once

#include "runtime-cpu/libraries/blas/Matrix.h"

#include <functional>

namespace cucc::blas {

/// Blocks are converted and transposed through two buffers that stay in the first-level cache.
constexpr Size kBlockBytes = 16384;

/// Changes a block of results before they are rounded and stored. `values` has the work type and
/// dense columns, and starts at `row` and `column` of the whole result.
using Epilogue = std::function<void(const Matrix &values, Size row, Size column)>;

/// A matrix whose weight is zero is not read.
struct Term {
  Number weight;
  Matrix matrix;
};

/// `workType` is one of BLAS's four, or CUDA_R_32I, which wraps around. `result` may be a term.
void add(const Term &first, const Term &second, const Matrix &result, Type workType,
         const Epilogue &epilogue = nullptr);

} // namespace cucc::blas
