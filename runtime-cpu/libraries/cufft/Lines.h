// Moves lines between an array and a buffer in which each is contiguous. On the way, it converts
// 16-bit floats or calls the program's callback.
#pragma once

#include "runtime-cpu/libraries/cufft/Fftw.h"

namespace cucc::cufft {

/// How the elements of an array are reached.
struct Format {
  bool isPlain() const {
    return !callback.function && (precision == CUDA_R_32F || precision == CUDA_R_64F);
  }
  /// The size in a buffer, which is also that in the array if the format is plain.
  Size elementBytes() const { return (precision == CUDA_R_64F ? 8 : 4) << !isReal; }

  cudaDataType precision;
  bool isReal;
  Callback callback = {};
};

struct Lines {
  void load() const;
  void store() const;

  const Format &format;
  char *array;
  Size offset; ///< Of the first element, from `array`.
  Spacing spacing;
  Size length, count;
  char *buffer;
  Size pitch; ///< Of the lines in the buffer.
};

} // namespace cucc::cufft
