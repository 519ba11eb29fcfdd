// An OpenGL object that CUDA has registered. Mapping copies it to the device, and unmapping copies
// it back. OpenGL is reached through the program's own library, so the runtime does not need one.
#pragma once

#include "runtime-cpu/core/Context.h"

namespace cucc::runtime {

class GlResource {
public:
  /// `textureTarget` is 0 for a buffer.
  GlResource(Context &context, unsigned name, unsigned textureTarget);
  GlResource(const GlResource &) = delete;
  ~GlResource();

  void map();
  /// The device's work on it must be done.
  void unmap();

  Context &context;
  bool isMapped = false, isReadOnly = false;
  /// A buffer has the first two, and a texture the third.
  char *memory = nullptr;
  size_t bytes = 0;
  cudaArray_t array = nullptr;

private:
  /// With `toGl` false, makes the device's copy as large as the object is now.
  void exchangeBuffer(bool toGl);
  void exchangeTexture(bool toGl);

  const unsigned name, textureTarget;
};
using GlResources = Handles<GlResource, cudaGraphicsResource_t>;

} // namespace cucc::runtime
