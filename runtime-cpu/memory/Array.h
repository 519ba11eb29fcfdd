// CUDA arrays. A GPU stores their texels in a private layout. Here they lie row by row, as in
// pitched memory.
#pragma once

#include "driver_types.h"
#include "runtime-cpu/device/Context.h"
#include "runtime-cpu/support/Handles.h"

namespace cucc::runtime {

/// Refuses a format that no texture can have.
size_t texelBytes(const cudaChannelFormatDesc &format);

class Array {
public:
  Array(Context &context, const cudaChannelFormatDesc &format, cudaExtent extent, unsigned flags);
  /// Makes a view of one layer of `whole`, which must outlive it.
  Array(const Array &whole, size_t layer);
  Array(const Array &) = delete;
  ~Array();

  size_t elementBytes() const { return bytesPerTexel; }
  size_t rows() const { return std::max<size_t>(extent.height, 1); }
  /// Layers and the faces of cubemaps are slices too.
  size_t slices() const { return std::max<size_t>(extent.depth, 1); }
  cudaPitchedPtr storage() const;
  /// `x` is in bytes.
  char *byteAt(size_t x, size_t y) const;

  Context &context;
  const cudaChannelFormatDesc format;
  const cudaExtent extent; ///< An unused dimension is 0.
  const unsigned flags;
  bool isPart = false; ///< A mipmap level or a layer view, which the program cannot free.

private:
  size_t bytesPerTexel;
  char *texels;
  const bool ownsTexels = true;
};
using Arrays = Handles<Array, cudaArray_t>;

/// Returns the unit of a copy's width in bytes: the element size if the copy involves an array, and
/// otherwise 1.
size_t elementBytesOf(const cudaMemcpy3DParms &copy);
/// Converts a copy's width and array positions from bytes to array elements.
cudaMemcpy3DParms inElements(cudaMemcpy3DParms copy);

class Mipmap {
public:
  Mipmap(Context &context, const cudaChannelFormatDesc &format, cudaExtent extent,
         unsigned levelCount, unsigned flags);
  Mipmap(const Mipmap &) = delete;
  ~Mipmap();

  Context &context;
  std::vector<cudaArray_t> levels;
};
using Mipmaps = Handles<Mipmap, cudaMipmappedArray_t>;

} // namespace cucc::runtime
