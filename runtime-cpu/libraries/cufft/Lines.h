// Moves lines between an array and a buffer in which each line is contiguous. The move also
// converts 16-bit floats, or calls the program's callback.
#pragma once

#include "runtime-cpu/libraries/cufft/Fftw.h"

namespace cucc::cufft {

/// The type of an array's elements, and the callback, if any, that accesses them.
struct Format {
  bool isPlain() const {
    return !callback.function && (precision == CUDA_R_32F || precision == CUDA_R_64F);
  }
  /// Returns the size of an element in a buffer. If the format is plain, the array's elements have
  /// the same size.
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
  Size offset; ///< The index of the first element in `array`.
  Spacing spacing;
  Size length, count;
  char *buffer;
  Size pitch; ///< The distance between lines in `buffer`, in elements.
};

} // namespace cucc::cufft
