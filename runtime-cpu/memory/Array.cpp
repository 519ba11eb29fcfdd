#include "runtime-cpu/memory/Array.h"

#include "cucc/abi/device.h"
#include "runtime-cpu/memory/Allocations.h"

#include <algorithm>
#include <bit>

namespace cucc::runtime {

size_t texelBytes(const cudaChannelFormatDesc &format) {
  const int bits = format.x, channels = format.w ? 4 : format.y ? 2 : 1;
  const bool isInteger =
      format.f == cudaChannelFormatKindSigned || format.f == cudaChannelFormatKindUnsigned;
  const int upper = channels == 4 ? bits : 0;
  constexpr cudaError_t kError = cudaErrorInvalidChannelDescriptor;
  require(isInteger || format.f == cudaChannelFormatKindFloat, kError,
          "channels must be signed, unsigned or floating-point");
  require(bits == 16 || bits == 32 || (bits == 8 && isInteger), kError,
          "a channel must have 16 or 32 bits, or 8 if it is an integer");
  require(format.y == (channels > 1 ? bits : 0) && format.z == upper && format.w == upper, kError,
          "a format must have 1, 2 or 4 channels of the same size");
  return channels * bits / 8;
}

static void checkShape(cudaExtent extent, unsigned flags) {
  require(!(flags & (cudaArraySparse | cudaArrayDeferredMapping)), cudaErrorNotSupported,
          "sparse arrays and deferred mapping are not supported");
  require(!(flags & ~(cudaArrayLayered | cudaArraySurfaceLoadStore | cudaArrayCubemap |
                      cudaArrayTextureGather | cudaArrayColorAttachment)),
          "the array's flags are unknown");
  const auto fits = [&](abi::Dim3 limit) {
    return extent.width && extent.width <= limit.x && extent.height <= limit.y &&
           extent.depth <= limit.z;
  };
  const bool layered = flags & cudaArrayLayered;
  if (flags & cudaArrayCubemap)
    require(extent.width == extent.height && extent.depth && extent.depth % 6 == 0 &&
                fits(abi::kMaxCubemapArray) && (layered || extent.depth == 6),
            "a cubemap must be square, have 6 faces in each layer, and fit the device's limits");
  else if (layered)
    require(extent.depth && fits(abi::kMaxLayeredArray),
            "a layered array must have a width and layers, within the device's limits");
  else if (extent.depth)
    require(extent.height && (fits(abi::kMaxVolumeArray) || fits(abi::kMaxDeepVolumeArray)),
            "a 3D array must have a width and a height, and fit the device's limits");
  else
    require(fits(abi::kMaxPlaneArray), "an array must have a width, and fit the device's limits");
  require(!(flags & cudaArrayTextureGather) || (extent.height && !extent.depth),
          "cudaArrayTextureGather needs a 2D array");
}

Array::Array(Context &context, const cudaChannelFormatDesc &format, cudaExtent extent,
             unsigned flags)
    : context(context), format(format), extent(extent), flags(flags),
      bytesPerTexel(texelBytes(format)) {
  checkShape(extent, flags);
  texels = allocate(context, MemoryKind::Device, extent.width * bytesPerTexel * rows() * slices(),
                    0, MemorySource::Array);
}

Array::Array(const Array &whole, size_t layer)
    : context(whole.context), format(whole.format),
      extent{whole.extent.width, whole.extent.height, 0},
      flags(whole.flags & ~(cudaArrayLayered | cudaArrayCubemap)), isPart(true),
      bytesPerTexel(whole.bytesPerTexel),
      texels(whole.texels + layer * whole.storage().pitch * whole.rows()), ownsTexels(false) {
  require(layer < whole.slices(), "the array has no such layer");
}

Array::~Array() {
  if (ownsTexels)
    deallocate(texels, MemorySource::Array);
}

cudaPitchedPtr Array::storage() const {
  const size_t rowBytes = extent.width * bytesPerTexel;
  return {texels, rowBytes, rowBytes, rows()};
}

char *Array::byteAt(size_t x, size_t y) const {
  require(x < storage().xsize && y < rows(), "the position lies outside the array");
  return texels + y * storage().pitch + x;
}

size_t elementBytesOf(const cudaMemcpy3DParms &copy) {
  cudaArray_t array = copy.dstArray ? copy.dstArray : copy.srcArray;
  return array ? Arrays::get(array).elementBytes() : 1;
}

cudaMemcpy3DParms inElements(cudaMemcpy3DParms copy) {
  const auto convert = [unit = elementBytesOf(copy)](size_t &bytes) {
    require(bytes % unit == 0,
            "widths and offsets in bytes must be multiples of the array's element size");
    bytes /= unit;
  };
  convert(copy.extent.width);
  if (copy.dstArray)
    convert(copy.dstPos.x);
  if (copy.srcArray)
    convert(copy.srcPos.x);
  return copy;
}

Mipmap::Mipmap(Context &context, const cudaChannelFormatDesc &format, cudaExtent extent,
               unsigned levelCount, unsigned flags)
    : context(context) {
  const bool hasDepth = !(flags & (cudaArrayLayered | cudaArrayCubemap));
  const unsigned most = std::bit_width(
      std::max({extent.width, extent.height, hasDepth ? extent.depth : 0, size_t(1)}));
  const auto halve = [](size_t &size) { size = size > 1 ? size / 2 : size; };
  std::vector<std::shared_ptr<Array>> arrays(std::clamp(levelCount, 1U, most));
  for (std::shared_ptr<Array> &array : arrays) {
    array = std::make_shared<Array>(context, format, extent, flags);
    array->isPart = true;
    halve(extent.width);
    halve(extent.height);
    if (hasDepth)
      halve(extent.depth);
  }
  for (std::shared_ptr<Array> &array : arrays)
    levels.push_back(Arrays::add(std::move(array)));
}

Mipmap::~Mipmap() {
  for (cudaArray_t level : levels)
    Arrays::remove(level);
}

} // namespace cucc::runtime
