// Weighted sums of two matrices of any types and layouts.
#pragma once

#include "runtime-cpu/libraries/blas/Matrix.h"

#include <functional>

namespace cucc::blas {

/// The size of the blocks in which add() works. Blocks are converted and transposed through two
/// buffers of this size, which stay in the L1 cache.
constexpr Size kBlockBytes = 16384;

/// Changes a block of results before they are rounded and stored. `values` has the work type and
/// dense columns, and starts at `row` and `column` of the whole result.
using Epilogue = std::function<void(const Matrix &values, Size row, Size column)>;

/// A matrix times a scalar weight. The matrix is not read if the weight is zero.
struct Term {
  Number weight;
  Matrix matrix;
};

/// Stores the sum of the two terms in `result`, which may be the matrix of either term. The
/// arithmetic is done in `workType`: a BLAS type (S, D, C or Z), or CUDA_R_32I, which wraps around
/// on overflow.
void add(const Term &first, const Term &second, const Matrix &result, Type workType,
         const Epilogue &epilogue = nullptr);

} // namespace cucc::blas
