// What cuBLASLt does to a product before it stores it.
#pragma once

#include "runtime-cpu/libraries/blas/Matrix.h"

namespace cucc::cublasLt {

using namespace blas;

enum class Activation { None, Relu, Gelu, ReluGradient, GeluGradient };

/// The steps for one matrix of a batch, in their order. Each operand is empty if it is not used.
struct EpilogueSteps {
  /// Applies the steps to a block, as an Epilogue does.
  void operator()(const Matrix &values, Size row, Size column) const;

  /// With a weight for each row, the product comes unscaled and without C.
  Matrix alphas, betas, c;
  Number beta; ///< The weight of C in every row, if there are no `betas`.
  Matrix bias;
  Activation activation;
  /// For GELU, this is its input. For ReLU, it has a bit for each input, set unless that is
  /// negative. Activations write it and gradients read it.
  Matrix auxiliary;
};

} // namespace cucc::cublasLt
