// Copies between any types and layouts.
#pragma once

#include "runtime-cpu/libraries/blas/Matrix.h"

namespace cucc::blas {

/// Both are real or both complex. Rounds to nearest even, and saturates integers. Only one of
/// BLAS's types can be the target of a conjugated matrix.
void copy(const Matrix &from, const Matrix &to);

Number load(Pointer element);
void store(Pointer element, Number value);

} // namespace cucc::blas
