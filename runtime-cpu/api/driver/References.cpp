// Texture and surface references. A reference gathers the description of a texture object, and
// after each change writes that object into its module's variable: PTX's .texref and .surfref are
// an abi::Texture, and C++'s texture<> and surface<> hold a handle.
#include "runtime-cpu/api/driver/Forward.h"

#include "runtime-cpu/memory/Allocations.h"
#include "runtime-cpu/memory/Array.h"
#include "runtime-cpu/memory/Texture.h"
#include "runtime-cpu/module/LoadedModule.h"

using namespace cucc;
using namespace cucc::runtime;

namespace {

class Reference {
public:
  Reference(const abi::Variable *variable, bool isSurface)
      : isSurface(isSurface), variable(variable) {}
  Reference(const Reference &) = delete;
  ~Reference() { cuTexObjectDestroy(object); }

  void publish();

  const bool isSurface;
  const abi::Variable *const variable; ///< Null if cuTexRefCreate made it.
  CUDA_RESOURCE_DESC resource{};
  CUDA_TEXTURE_DESC sampling{};
  CUarray_format format = CU_AD_FORMAT_FLOAT;
  unsigned channels = 1;

private:
  void write(textureReference &to) const;

  CUtexObject object = 0;
};
using References = Handles<Reference, void *>;

void Reference::publish() {
  Context &context = Caller::self().usableContext();
  if (!variable)
    return;
  // A launch keeps the binding that it was made with.
  drainContext(context);
  cuTexObjectDestroy(std::exchange(object, 0));
  if (resource.resType == CU_RESOURCE_TYPE_LINEAR) {
    resource.res.linear.format = format;
    resource.res.linear.numChannels = channels;
  }
  // Between two calls the description may be incomplete. The reference is then unbound.
  if (isSurface)
    cuSurfObjectCreate(&object, &resource);
  else
    cuTexObjectCreate(&object, &resource, &sampling, nullptr);

  if (variable->bytes == sizeof(abi::Texture))
    *static_cast<abi::Texture *>(variable->address) =
        object ? abi::Texture(TextureObject::get(object)) : abi::Texture{};
  else if (isSurface)
    static_cast<surfaceReference *>(variable->address)->__object = object;
  else
    write(*static_cast<textureReference *>(variable->address));
}

void Reference::write(textureReference &to) const {
  const cudaTextureDesc from = object ? TextureObject::get(object).sampling : cudaTextureDesc{};
  to = {from.normalizedCoords,
        from.filterMode,
        {from.addressMode[0], from.addressMode[1], from.addressMode[2]},
        to.channelDesc,
        from.sRGB,
        from.maxAnisotropy,
        from.mipmapFilterMode,
        from.mipmapLevelBias,
        from.minMipmapLevelClamp,
        from.maxMipmapLevelClamp,
        from.disableTrilinearOptimization,
        object};
}

template <class Variable> void findInModule(void **handle, CUmodule module, const char *name) {
  LoadedModule &loaded = LoadedModule::fromHandle(module);
  const abi::Variable &variable = loaded.variable(name);
  require(variable.bytes == sizeof(Variable) || variable.bytes == sizeof(abi::Texture),
          cudaErrorSymbolNotFound);
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  std::shared_ptr<void> &owned = loaded.references[&variable];
  if (!owned)
    owned = {References::add(std::make_shared<Reference>(
                 &variable, std::is_same_v<Variable, surfaceReference>)),
             References::remove};
  deref(handle) = owned.get();
}

void create(void **handle) {
  require(handle);
  *handle = References::add(std::make_shared<Reference>(nullptr, false));
}

void destroy(void *handle) {
  if (!References::get(handle).variable)
    References::remove(handle);
}

/// A kernel reaches the references of its module without being told.
void useInKernel(const void *, int unit, void *handle) {
  require(unit == CU_PARAM_TR_DEFAULT && References::get(handle).variable);
}

template <class Change> void change(void *handle, Change apply) {
  Reference &reference = References::get(handle);
  apply(reference);
  reference.publish();
}

// What it is bound to

const auto &boundTo(void *handle, CUresourcetype type) {
  const CUDA_RESOURCE_DESC &resource = References::get(handle).resource;
  require(resource.resType == type && resource.res.array.hArray);
  return resource.res;
}

void takeFormatOf(CUarray array, Reference &reference) {
  CUDA_ARRAY3D_DESCRIPTOR shape;
  check(cuArray3DGetDescriptor(&shape, array));
  require(!reference.isSurface || shape.Flags & CUDA_ARRAY3D_SURFACE_LDST);
  reference.format = shape.Format;
  reference.channels = shape.NumChannels;
}

void setArray(void *handle, CUarray array, unsigned flags) {
  require(flags <= CU_TRSA_OVERRIDE_FORMAT);
  change(handle, [&](Reference &reference) {
    takeFormatOf(array, reference);
    reference.resource = {CU_RESOURCE_TYPE_ARRAY, {.array = {array}}, 0};
  });
}

void getArray(CUarray *array, void *handle) {
  deref(array) = boundTo(handle, CU_RESOURCE_TYPE_ARRAY).array.hArray;
}

void setMipmap(void *handle, CUmipmappedArray mipmap, unsigned flags) {
  require(flags <= CU_TRSA_OVERRIDE_FORMAT);
  change(handle, [&](Reference &reference) {
    const Mipmap &found = Mipmaps::get(reinterpret_cast<cudaMipmappedArray_t>(mipmap));
    takeFormatOf(reinterpret_cast<CUarray>(found.levels[0]), reference);
    reference.resource = {CU_RESOURCE_TYPE_MIPMAPPED_ARRAY, {.mipmap = {mipmap}}, 0};
  });
}

void getMipmap(CUmipmappedArray *mipmap, void *handle) {
  deref(mipmap) = boundTo(handle, CU_RESOURCE_TYPE_MIPMAPPED_ARRAY).mipmap.hMipmappedArray;
}

void setAddress(size_t *offset, void *handle, CUdeviceptr pointer, size_t bytes) {
  require(!pointer || findAllocation(std::bit_cast<void *>(pointer)));
  change(handle, [&](Reference &reference) {
    reference.resource = {CU_RESOURCE_TYPE_LINEAR,
                          {.linear = {pointer, reference.format, reference.channels, bytes}},
                          0};
  });
  storeIfWanted(offset, 0);
}

void setAddress2D(void *handle, const CUDA_ARRAY_DESCRIPTOR *shape, CUdeviceptr pointer,
                  size_t pitch) {
  require(shape && findAllocation(std::bit_cast<void *>(pointer)));
  change(handle, [&](Reference &reference) {
    reference.resource = {
        CU_RESOURCE_TYPE_PITCH2D,
        {.pitch2D = {pointer, reference.format = shape->Format,
                     reference.channels = shape->NumChannels, shape->Width, shape->Height, pitch}},
        0};
  });
}

void getAddress(CUdeviceptr *pointer, void *handle) {
  const bool isPitched = References::get(handle).resource.resType == CU_RESOURCE_TYPE_PITCH2D;
  deref(pointer) = isPitched ? boundTo(handle, CU_RESOURCE_TYPE_PITCH2D).pitch2D.devPtr
                             : boundTo(handle, CU_RESOURCE_TYPE_LINEAR).linear.devPtr;
}

void setFormat(void *handle, CUarray_format format, unsigned channels) {
  texelBytes(toChannels(format, channels));
  change(handle, [&](Reference &reference) {
    reference.format = format;
    reference.channels = channels;
  });
}

void getFormat(CUarray_format *format, unsigned *channels, void *handle) {
  storeIfWanted(format, References::get(handle).format);
  storeIfWanted(channels, References::get(handle).channels);
}

// How it is sampled

template <auto kField> struct Field;
template <class T, T CUDA_TEXTURE_DESC::*kField> struct Field<kField> {
  static void set(void *handle, T value) {
    if constexpr (std::is_same_v<T, CUfilter_mode>)
      require(static_cast<unsigned>(value) <= CU_TR_FILTER_MODE_LINEAR);
    change(handle, [&](Reference &reference) { reference.sampling.*kField = value; });
  }
  static void get(T *value, void *handle) {
    deref(value) = References::get(handle).sampling.*kField;
  }
};
using Filter = Field<&CUDA_TEXTURE_DESC::filterMode>;
using MipmapFilter = Field<&CUDA_TEXTURE_DESC::mipmapFilterMode>;
using Bias = Field<&CUDA_TEXTURE_DESC::mipmapLevelBias>;
using LeastLevel = Field<&CUDA_TEXTURE_DESC::minMipmapLevelClamp>;
using MostLevel = Field<&CUDA_TEXTURE_DESC::maxMipmapLevelClamp>;
using Anisotropy = Field<&CUDA_TEXTURE_DESC::maxAnisotropy>;
using Flags = Field<&CUDA_TEXTURE_DESC::flags>;

void setClamp(void *handle, float least, float most) {
  LeastLevel::set(handle, least);
  MostLevel::set(handle, most);
}

void getClamp(float *least, float *most, void *handle) {
  LeastLevel::get(least, handle);
  MostLevel::get(most, handle);
}

void setAddressMode(void *handle, unsigned dimension, CUaddress_mode mode) {
  require(dimension < 3 && static_cast<unsigned>(mode) <= CU_TR_ADDRESS_MODE_BORDER);
  change(handle, [&](Reference &reference) { reference.sampling.addressMode[dimension] = mode; });
}

void getAddressMode(CUaddress_mode *mode, void *handle, unsigned dimension) {
  require(dimension < 3);
  deref(mode) = References::get(handle).sampling.addressMode[dimension];
}

void setBorder(void *handle, const float *colour) {
  change(handle, [&](Reference &reference) {
    std::copy_n(&deref(colour), 4, reference.sampling.borderColor);
  });
}

void getBorder(float *colour, void *handle) {
  std::ranges::copy(References::get(handle).sampling.borderColor, &deref(colour));
}

} // namespace

CUCC_DRIVER(cuModuleGetTexRef, 2000, findInModule<textureReference>)
CUCC_DRIVER(cuTexRefCreate, 2000, create)
CUCC_DRIVER(cuTexRefDestroy, 2000, destroy)
CUCC_DRIVER(cuParamSetTexRef, 2000, useInKernel)

CUCC_DRIVER(cuTexRefSetArray, 2000, setArray)
CUCC_DRIVER(cuTexRefGetArray, 2000, getArray)
CUCC_DRIVER(cuTexRefSetMipmappedArray, 5000, setMipmap)
CUCC_DRIVER(cuTexRefGetMipmappedArray, 5000, getMipmap)
CUCC_DRIVER(cuTexRefSetAddress, 3020, setAddress)
CUCC_DRIVER(cuTexRefSetAddress2D, 4010, setAddress2D)
CUCC_EXPORT_AS(cuTexRefSetAddress2D_v2, forward_cuTexRefSetAddress2D_v3)
CUCC_DRIVER(cuTexRefGetAddress, 3020, getAddress)
CUCC_DRIVER(cuTexRefSetFormat, 2000, setFormat)
CUCC_DRIVER(cuTexRefGetFormat, 2000, getFormat)

CUCC_DRIVER(cuTexRefSetAddressMode, 2000, setAddressMode)
CUCC_DRIVER(cuTexRefGetAddressMode, 2000, getAddressMode)
CUCC_DRIVER(cuTexRefSetFilterMode, 2000, Filter::set)
CUCC_DRIVER(cuTexRefGetFilterMode, 2000, Filter::get)
CUCC_DRIVER(cuTexRefSetMipmapFilterMode, 5000, MipmapFilter::set)
CUCC_DRIVER(cuTexRefGetMipmapFilterMode, 5000, MipmapFilter::get)
CUCC_DRIVER(cuTexRefSetMipmapLevelBias, 5000, Bias::set)
CUCC_DRIVER(cuTexRefGetMipmapLevelBias, 5000, Bias::get)
CUCC_DRIVER(cuTexRefSetMipmapLevelClamp, 5000, setClamp)
CUCC_DRIVER(cuTexRefGetMipmapLevelClamp, 5000, getClamp)
CUCC_DRIVER(cuTexRefSetMaxAnisotropy, 5000, Anisotropy::set)
CUCC_DRIVER(cuTexRefGetMaxAnisotropy, 5000, Anisotropy::get)
CUCC_DRIVER(cuTexRefSetBorderColor, 8000, setBorder)
CUCC_DRIVER(cuTexRefGetBorderColor, 8000, getBorder)
CUCC_DRIVER(cuTexRefSetFlags, 2000, Flags::set)
CUCC_DRIVER(cuTexRefGetFlags, 2000, Flags::get)

CUCC_DRIVER(cuModuleGetSurfRef, 3000, findInModule<surfaceReference>)
CUCC_DRIVER(cuSurfRefSetArray, 3000, setArray)
CUCC_DRIVER(cuSurfRefGetArray, 3000, getArray)
