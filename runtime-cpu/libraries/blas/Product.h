// Products of matrices of any types and layouts, shared among the runtime's threads.
#pragma once

#include "runtime-cpu/libraries/blas/Batch.h"
#include "runtime-cpu/libraries/blas/Sum.h"

namespace cucc::blas {

/// Describes d = alpha * a * b + beta * c. Operands whose weight (alpha or beta) is zero are not
/// read. `c` may be the same matrix as `d`.
struct Product {
  Number alpha;
  Matrix a, b;
  Number beta;
  Matrix c, d;
  /// The type of the arithmetic, as for add(). Products of 8-bit integers are summed exactly,
  /// whatever the work type.
  Type workType = workTypeOf(d.type());
};

/// Estimates the nanoseconds that the product takes on one thread.
double costOf(const Product &product);

void multiply(const Product &product, const Epilogue &epilogue = nullptr);
void multiply(Number alpha, const Batch &a, const Batch &b, Number beta, const Batch &c,
              Type workType);

} // namespace cucc::blas
