#include "runtime-cpu/memory/Texture.h"

#include "channel_descriptor.h"
#include "cucc/abi/device.h"
#include "runtime-cpu/memory/Allocations.h"
#include "runtime-cpu/memory/Array.h"

namespace cucc::runtime {
namespace {

struct Objects {
  std::shared_ptr<TextureObject> &at(TextureObject::Handle handle) {
    require(byHandle.contains(handle),
            "the handle is not that of a live texture or surface object");
    return byHandle[handle];
  }

  std::mutex mutex;
  std::unordered_map<TextureObject::Handle, std::shared_ptr<TextureObject>> byHandle;
};

void setFormat(abi::Texture &texture, const cudaChannelFormatDesc &format) {
  const size_t bytes = texelBytes(format);
  texture.kind = format.f;
  texture.channelBytes = format.x / 8;
  texture.channels = bytes / texture.channelBytes;
}

void addLevel(abi::Texture &texture, void *data, size_t pitch, cudaExtent size) {
  const size_t rowStride = pitch / texture.channelBytes;
  require(size.height * size.depth <= INT_MAX / std::max<size_t>(rowStride, 1),
          cudaErrorNotSupported, "a texture may have at most 2^31 - 1 channel values");
  texture.levels[texture.levelCount++] = {
      static_cast<char *>(data),
      {int32_t(size.width), int32_t(size.height), int32_t(size.depth)},
      int32_t(rowStride),
      int32_t(rowStride * size.height)};
}

void addArray(abi::Texture &texture, const Array &array) {
  setFormat(texture, array.format);
  texture.isCubemap = (array.flags & cudaArrayCubemap) != 0;
  addLevel(texture, array.storage().ptr, array.storage().pitch,
           {array.extent.width, array.rows(), array.slices()});
}

/// Returns the number of bytes from `pointer` to the end of its allocation.
size_t roomAt(const void *pointer) {
  const std::optional<Allocation> allocation = findAllocation(pointer);
  require(allocation.has_value(), "a texture's memory must lie in an allocation");
  require(reinterpret_cast<uintptr_t>(pointer) % 4 == 0,
          "a texture's memory must be aligned to 4 bytes");
  return allocation->source == MemorySource::Mapped
             ? SIZE_MAX
             : allocation->end() - static_cast<const char *>(pointer);
}

void addResource(abi::Texture &texture, const cudaResourceDesc &resource) {
  switch (resource.resType) {
  case cudaResourceTypeArray:
    return addArray(texture, Arrays::get(resource.res.array.array));
  case cudaResourceTypeMipmappedArray:
    for (cudaArray_t level : Mipmaps::get(resource.res.mipmap.mipmap).levels)
      addArray(texture, Arrays::get(level));
    return;
  case cudaResourceTypeLinear: {
    const auto &[pointer, format, bytes] = resource.res.linear;
    setFormat(texture, format);
    // Programs pass a size that is too large to mean "the rest of the allocation".
    const size_t width = std::min<size_t>(std::min(bytes, roomAt(pointer)) / texelBytes(format),
                                          abi::kMaxLinearTextureWidth);
    return addLevel(texture, pointer, width * texelBytes(format), {width, 1, 1});
  }
  case cudaResourceTypePitch2D: {
    const auto &[pointer, format, width, height, pitch] = resource.res.pitch2D;
    setFormat(texture, format);
    require(width && height && width <= pitch / texelBytes(format),
            "a pitched texture must not be empty, and a row must fit in its pitch");
    require(pitch % abi::kTexturePitchAlignment == 0,
            "the pitch must be a multiple of the device's texturePitchAlignment");
    require(height - 1 <= roomAt(pointer) / pitch,
            "the texture's rows run past the end of its allocation");
    return addLevel(texture, pointer, pitch, {width, height, 1});
  }
  }
  refuse(cudaErrorInvalidValue, "the resource type is unknown");
}

/// The plain formats are numbered by type, and within a type by 1, 2 and 4 channels.
cudaChannelFormatDesc formatOfView(cudaResourceViewFormat format) {
  constexpr auto kUnsigned = cudaChannelFormatKindUnsigned, kSigned = cudaChannelFormatKindSigned,
                 kFloat = cudaChannelFormatKindFloat;
  constexpr std::pair<int, cudaChannelFormatKind> kTypes[] = {
      {8, kUnsigned},  {8, kSigned},  {16, kUnsigned}, {16, kSigned},
      {32, kUnsigned}, {32, kSigned}, {16, kFloat},    {32, kFloat}};
  const unsigned number = format - cudaResViewFormatUnsignedChar1;
  require(number / 3 < std::size(kTypes), cudaErrorNotSupported,
          "block-compressed view formats are not supported");
  const auto [bits, kind] = kTypes[number / 3];
  return channelFormat(1 << number % 3, bits, kind);
}

void applyView(abi::Texture &texture, const cudaResourceViewDesc &view) {
  require(view.firstMipmapLevel <= view.lastMipmapLevel &&
              std::cmp_less(view.lastMipmapLevel, texture.levelCount) &&
              view.firstLayer <= view.lastLayer,
          "a view's levels and layers must be in order, and its levels must exist");
  const abi::Texture whole = texture;
  if (view.format != cudaResViewFormatNone)
    setFormat(texture, formatOfView(view.format));
  require(texture.channels * texture.channelBytes == whole.channels * whole.channelBytes,
          "a view's texels must have the size of the array's");
  texture.levelCount = 0;
  for (abi::Image level :
       std::span(whole.levels + view.firstMipmapLevel, whole.levels + view.lastMipmapLevel + 1)) {
    require(std::cmp_less(view.lastLayer, level.size[2]),
            "the view's last layer lies beyond the array");
    const size_t slices = view.lastLayer ? view.lastLayer - view.firstLayer + 1 : level.size[2];
    addLevel(texture, level.data + size_t(view.firstLayer) * level.sliceStride * whole.channelBytes,
             size_t(level.rowStride) * whole.channelBytes,
             {size_t(level.size[0]), size_t(level.size[1]), slices});
  }
}

void checkSampling(const abi::Texture &texture, bool isLinearMemory, bool mayFilterIntegers) {
  const cudaTextureDesc &sampling = texture.sampling;
  const bool isInteger = texture.kind != cudaChannelFormatKindFloat,
             normalises = sampling.readMode == cudaReadModeNormalizedFloat;
  const bool filters = sampling.filterMode == cudaFilterModeLinear && !isLinearMemory;
  require(static_cast<unsigned>(sampling.filterMode | sampling.mipmapFilterMode) <=
              cudaFilterModeLinear,
          "the filter mode is unknown");
  const bool canNormalise = isInteger && texture.channelBytes < 4;
  require(
      !filters || !isInteger || mayFilterIntegers || (normalises && canNormalise),
      cudaErrorInvalidFilterSetting,
      "linear filtering needs floats, or 8- or 16-bit integers that are read as normalised floats");
  require(!normalises || canNormalise, cudaErrorInvalidNormSetting,
          "only 8- and 16-bit integers can be read as normalised floats");
  require(!filters || !sampling.seamlessCubemap, cudaErrorNotSupported,
          "seamless filtering of cubemaps is not supported");
}

} // namespace

TextureObject::TextureObject() : abi::Texture{} {
  observerOf(Topic::Faults)->onExpose(this, sizeof(abi::Texture));
}

TextureObject::~TextureObject() { observerOf(Topic::Faults)->onWithdraw(this); }

TextureObject::Handle TextureObject::create(Context &context, const cudaResourceDesc &resource,
                                            const cudaTextureDesc *sampling,
                                            const cudaResourceViewDesc *view,
                                            bool mayFilterIntegers) {
  auto object = std::make_unique<TextureObject>();
  object->context = &context;
  object->resource = resource;
  require(sampling || resource.resType == cudaResourceTypeArray, "a surface needs an array");
  addResource(*object, resource);
  if (view) {
    require(resource.resType == cudaResourceTypeArray ||
                resource.resType == cudaResourceTypeMipmappedArray,
            "a view needs an array or a mipmapped array");
    applyView(*object, object->view.emplace(*view));
  }
  if (sampling) {
    object->sampling = *sampling;
    checkSampling(*object, resource.resType == cudaResourceTypeLinear, mayFilterIntegers);
  }
  const auto handle = reinterpret_cast<Handle>(static_cast<abi::Texture *>(object.get()));
  Locked<Objects>()->byHandle[handle] = std::move(object);
  return handle;
}

const TextureObject &TextureObject::get(Handle handle) { return *Locked<Objects>()->at(handle); }

std::shared_ptr<TextureObject> TextureObject::remove(Handle handle) {
  const Locked<Objects> objects;
  std::shared_ptr<TextureObject> object = objects->at(handle);
  objects->byHandle.erase(handle);
  return object;
}

void TextureObject::removeAllOf(const Context &context) {
  std::erase_if(Locked<Objects>()->byHandle,
                [&](const auto &entry) { return entry.second->context == &context; });
}

} // namespace cucc::runtime
