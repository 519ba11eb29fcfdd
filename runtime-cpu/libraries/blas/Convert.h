// Copies between any types and layouts.
#pragma once

#include "runtime-cpu/libraries/blas/Matrix.h"

namespace cucc::blas {

/// The matrices must both be real or both complex. Floats round to nearest even, and integers
/// saturate. If `from` is conjugated, `to` must have one of BLAS's four types.
void copy(const Matrix &from, const Matrix &to);

Number load(Pointer element);
void store(Pointer element, Number value);

} // namespace cucc::blas
