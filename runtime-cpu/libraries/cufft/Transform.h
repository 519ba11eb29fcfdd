// Describes the transform that a plan computes, and the layout of its data.
#pragma once

#include "library_types.h"

#include <array>
#include <cstddef>
#include <cstdint>

namespace cucc::cufft {

using Size = int64_t;

enum class Kind { ComplexToComplex, RealToComplex, ComplexToReal };

/// A value for each axis: first the batch, then up to three dimensions, of which the last is the
/// one that a real transform halves.
using PerAxis = std::array<Size, 4>;

/// The layout of a transform's input or output.
struct Array {
  bool isReal;
  PerAxis lengths, strides; ///< In elements of this array, real or complex.
};

struct Transform {
  /// Returns the layout of the input or the output. Unless the caller gave strides, real rows are
  /// padded when the transform is in place.
  Array arrayOf(bool isOutput, bool isInPlace) const;
  /// Returns the complex side of the transform, with packed strides.
  Array spectrum() const;
  /// Returns the size of the work area. As on a GPU, it is 0 for a short transform, whose plan
  /// allocates any memory that it needs.
  size_t workAreaBytes() const;
  Size bytesOf(const Array &array) const { return realBytes() * (array.isReal ? 1 : 2); }
  Size realBytes() const { return precision == CUDA_R_64F ? 8 : precision == CUDA_R_32F ? 4 : 2; }
  bool isDouble() const { return precision == CUDA_R_64F; }

  Kind kind;
  cudaDataType precision; ///< The real type in memory. 16-bit types are computed in float.
  int rank;
  PerAxis lengths;
  bool hasStrides = false;
  PerAxis inputStrides = {}, outputStrides = {};
};

/// A device function that stands in for the loads from the input, or the stores to the output.
struct Callback {
  void *function = nullptr, *info = nullptr;
  bool hasDeviceAbi = false;
  size_t sharedBytes = 0;
};

} // namespace cucc::cufft
