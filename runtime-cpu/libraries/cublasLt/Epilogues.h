// What cuBLASLt does to a product before it stores it.
#pragma once

#include "runtime-cpu/libraries/blas/Matrix.h"

namespace cucc::cublasLt {

using namespace blas;

enum class Activation { None, Relu, Gelu, ReluGradient, GeluGradient };

/// The steps for one matrix of a batch, in their order. Each operand is empty if it is not used.
struct Steps {
  /// An Epilogue.
  void operator()(const Matrix &values, Size row, Size column) const;

  /// With a weight for each row, the product comes unscaled and without C.
  Matrix alphas, betas, c;
  Number beta; ///< For every row, if there are no `betas`.
  Matrix bias;
  Activation activation;
  /// GELU's input, or in bytes a bit for each of ReLU's that is set where it is not negative.
  /// Activations write it and gradients read it.
  Matrix auxiliary;
};

} // namespace cucc::cublasLt
