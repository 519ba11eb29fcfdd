// What a cudaTextureObject_t or a cudaSurfaceObject_t points to. Device code reads it directly, so
// it is part of the contract of objects.h.
#ifndef CUCC_TEXTURE_ABI_H
#define CUCC_TEXTURE_ABI_H

#include "../api/surface_types.h"
#include "../api/texture_types.h"

#include <stdint.h>

namespace cucc {

// The variables of texture and surface references, which the driver API may also bind.
// cucc/texture_references.h explains the namespace.
namespace legacy {

struct textureReference {
  int normalized;
  cudaTextureFilterMode filterMode;
  cudaTextureAddressMode addressMode[3];
  cudaChannelFormatDesc channelDesc;
  int sRGB;
  unsigned maxAnisotropy;
  cudaTextureFilterMode mipmapFilterMode;
  float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
  int disableTrilinearOptimization;
  mutable cudaTextureObject_t __object;
};

struct surfaceReference {
  cudaChannelFormatDesc channelDesc;
  mutable cudaSurfaceObject_t __object;
};

} // namespace legacy

namespace abi {

constexpr int kMaxMipmapLevels = 18;

/// One level of a texture. It holds fewer than 2^31 channels, so that offsets fit 32 bits.
struct Image {
  char *data; ///< Aligned to 4 bytes, and readable up to the next multiple of 4 past its end.
  /// In texels, and 1 for a dimension that the image lacks. Layers and faces are counted in
  /// size[2].
  int32_t size[3];
  int32_t rowStride, sliceStride; ///< In channels.
};

struct Texture {
  cudaTextureDesc sampling;   ///< As the user gave it; unused for a surface.
  cudaChannelFormatKind kind; ///< Signed, Unsigned or Float.
  int32_t channels, channelBytes;
  int32_t levelCount;
  Image levels[kMaxMipmapLevels];
  int32_t isCubemap;
};

} // namespace abi
} // namespace cucc

#endif
