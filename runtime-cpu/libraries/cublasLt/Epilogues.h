// cuBLASLt's epilogues: the scaling, bias and activation that are applied to a product before it is
// stored.
#pragma once

#include "runtime-cpu/libraries/blas/Matrix.h"

namespace cucc::cublasLt {

using namespace blas;

enum class Activation { None, Relu, Gelu, ReluGradient, GeluGradient };

/// The epilogue of one matrix of a batch. The members are listed in the order in which they are
/// applied, and an unused operand is empty.
struct EpilogueSteps {
  /// Applies the steps to a block, as an Epilogue does.
  void operator()(const Matrix &values, Size row, Size column) const;

  /// The per-row values of alpha and beta, and the matrix C. When `alphas` is used, the product
  /// arrives unscaled and without C, and the epilogue applies both.
  Matrix alphas, betas, c;
  Number beta; ///< The weight of C in every row, if there are no `betas`.
  Matrix bias;
  Activation activation;
  /// For GELU, the auxiliary matrix holds the activation's input. For ReLU, it is a mask with a bit
  /// for each input, which is set unless the input is negative. Activations write the matrix, and
  /// their gradients read it.
  Matrix auxiliary;
};

} // namespace cucc::cublasLt
