// Copies matrices, converting between any element types and layouts.
#pragma once

#include "runtime-cpu/libraries/blas/Matrix.h"

namespace cucc::blas {

/// Copies `from` to `to`, which must both be real or both be complex. Floats round to nearest even,
/// and integers saturate. If `from` is conjugated, `to` must have a BLAS type (S, D, C or Z).
void copy(const Matrix &from, const Matrix &to);

Number load(Pointer element);
void store(Pointer element, Number value);

} // namespace cucc::blas
