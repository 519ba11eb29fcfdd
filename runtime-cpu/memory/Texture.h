// Texture and surface objects. A handle is the address of the abi::Texture that kernels read when
// they sample.
#pragma once

#include "cucc/abi/textures.h"
#include "runtime-cpu/device/Context.h"

#include <optional>

namespace cucc::runtime {

struct TextureObject : abi::Texture {
  using Handle = unsigned long long;

  TextureObject();
  TextureObject(const TextureObject &) = delete;
  ~TextureObject();

  /// Makes a surface if `sampling` is null.
  static Handle create(Context &context, const cudaResourceDesc &resource,
                       const cudaTextureDesc *sampling, const cudaResourceViewDesc *view,
                       bool mayFilterIntegers = false);
  static const TextureObject &get(Handle handle);
  /// The caller must keep the object alive for the kernels that may still use it.
  static std::shared_ptr<TextureObject> remove(Handle handle);
  static void removeAllOf(const Context &context);

  Context *context = nullptr;
  cudaResourceDesc resource{};
  std::optional<cudaResourceViewDesc> view;
};

} // namespace cucc::runtime
