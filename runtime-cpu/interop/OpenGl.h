// An OpenGL object that CUDA has registered. Mapping copies it to the device, and unmapping copies
// it back. OpenGL is reached through the program's own library, so the runtime does not need one.
#pragma once

#include "runtime-cpu/device/Context.h"

namespace cucc::runtime {

/// Refuses unless this thread has a current OpenGL context.
void requireGlContext();

class GlResource {
public:
  explicit GlResource(Context &context, unsigned name) : context(context), name(name) {}
  GlResource(const GlResource &) = delete;
  virtual ~GlResource() = default;

  /// Maps or unmaps the resource. The device must have finished with it before it is unmapped.
  void setMapped(bool mapped) {
    if (mapped || !isReadOnly)
      exchange(!mapped);
    isMapped = mapped;
  }

  Context &context;
  const unsigned name;
  bool isMapped = false, isReadOnly = false;

private:
  virtual void exchange(bool toGl) = 0;
};
using GlResources = Handles<GlResource, cudaGraphicsResource_t>;

class GlBuffer final : public GlResource {
public:
  GlBuffer(Context &context, unsigned name);
  ~GlBuffer() override;

  /// The device's copy, which is as large as the buffer was when it was last mapped.
  char *memory = nullptr;
  size_t bytes = 0;

private:
  void exchange(bool toGl) override;
};

/// A texture or a renderbuffer. The program may not change its size or format while it is
/// registered.
class GlImage final : public GlResource {
public:
  GlImage(Context &context, unsigned name, unsigned target);
  ~GlImage() override;

  /// Returns the array for one layer of one mipmap level. A cubemap's faces count as layers.
  cudaArray_t arrayAt(unsigned layer, unsigned level);

  cudaMipmappedArray_t mipmap = nullptr;

private:
  void exchange(bool toGl) override;

  const unsigned target;
  std::map<std::pair<unsigned, unsigned>, cudaArray_t> layers;
};

} // namespace cucc::runtime
