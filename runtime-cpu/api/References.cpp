// Texture and surface references. A reference gathers the description of a texture object, and
// after each change writes that object into its module's variable: PTX's .texref and .surfref are
// an abi::Texture, and C++'s texture<> and surface<> hold a handle.
#include "runtime-cpu/api/entry/Entry.h"

#include "runtime-cpu/api/Textures.h"
#include "runtime-cpu/memory/Allocations.h"
#include "runtime-cpu/memory/Texture.h"
#include "runtime-cpu/module/LoadedModule.h"

using namespace cucc;
using namespace cucc::legacy;
using namespace cucc::runtime;

namespace {

class Reference {
public:
  Reference(const abi::Variable *variable, bool isSurface)
      : isSurface(isSurface), variable(variable) {}
  Reference(const Reference &) = delete;
  ~Reference() { destroyObject(); }

  /// Creates a texture object from the current description, and writes it into the variable.
  void publish(Context &context);

  const bool isSurface;
  const abi::Variable *const variable; ///< Null if cuTexRefCreate made it.
  CUDA_RESOURCE_DESC resource{};
  CUDA_TEXTURE_DESC sampling{};
  CUarray_format format = CU_AD_FORMAT_FLOAT;
  unsigned channels = 1;

private:
  void destroyObject();
  void write(textureReference &to) const;

  CUtexObject object = 0;
};
using References = Handles<Reference, CUtexref>;

void Reference::destroyObject() try {
  if (object)
    keepForQueuedWork(TextureObject::remove(std::exchange(object, 0)));
} catch (const Refusal &) {
  // A reset of the object's context has already destroyed it.
  return;
}

void Reference::publish(Context &context) {
  if (!variable)
    return;
  // Earlier launches must see the old binding, so they finish first.
  drainContext(context);
  destroyObject();
  if (resource.resType == CU_RESOURCE_TYPE_LINEAR) {
    resource.res.linear.format = format;
    resource.res.linear.numChannels = channels;
  }
  try {
    if (isSurface)
      createDriverSurface(context, object, resource);
    else
      createDriverTexture(context, object, resource, sampling, nullptr);
  } catch (const Refusal &) {
    // The program sets the description one call at a time, so it may still be incomplete. The
    // reference is then left unbound.
    object = 0;
  }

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

} // namespace

template <> inline constexpr auto cucc::runtime::kFinder<Reference> = References::get;

namespace {

template <class Variable> void findInModule(CUtexref &handle, CUmodule module, const char *name) {
  LoadedModule &loaded = LoadedModule::fromHandle(module);
  const abi::Variable &variable = loaded.variable(name);
  require(variable.bytes == sizeof(Variable) || variable.bytes == sizeof(abi::Texture),
          cudaErrorSymbolNotFound, "the variable is not a reference of this kind");
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  std::shared_ptr<void> &owned = loaded.references[&variable];
  if (!owned)
    owned = {References::add(std::make_shared<Reference>(
                 &variable, std::is_same_v<Variable, surfaceReference>)),
             References::remove};
  handle = static_cast<CUtexref>(owned.get());
}

void create(CUtexref &handle) {
  handle = References::add(std::make_shared<Reference>(nullptr, false));
}

void destroy(CUtexref handle) {
  if (!References::get(handle).variable)
    References::remove(handle);
}

/// Implements cuParamSetTexRef. A kernel can already use every reference of its module, so this
/// only checks the arguments.
void useInKernel(const void *, int unit, const Reference &reference) {
  require(unit == CU_PARAM_TR_DEFAULT, "the texture unit must be CU_PARAM_TR_DEFAULT");
  require(reference.variable, "the reference does not belong to a module");
}

// What a reference is bound to

const auto &boundTo(const Reference &reference, CUresourcetype type) {
  // Every member of the union begins with a handle or an address, so hArray is non-null for any
  // bound resource.
  require(reference.resource.resType == type && reference.resource.res.array.hArray,
          "the reference is not bound to this kind of resource");
  return reference.resource.res;
}

/// Binds an array or a mipmap, whose format is that of `array`.
void bindArray(Context &context, Reference &reference, const CUDA_RESOURCE_DESC &resource,
               const Array &array, unsigned flags) {
  requireKnownFlags(flags, CU_TRSA_OVERRIDE_FORMAT);
  require(!reference.isSurface || array.flags & CUDA_ARRAY3D_SURFACE_LDST,
          "a surface needs an array that was created with CUDA_ARRAY3D_SURFACE_LDST");
  reference.format = formatOf(array.format);
  reference.channels = countOf(array.format);
  reference.resource = resource;
  reference.publish(context);
}

void setArray(Context &context, Reference &reference, CUarray array, unsigned flags) {
  bindArray(context, reference, {CU_RESOURCE_TYPE_ARRAY, {.array = {array}}, 0},
            Arrays::get(convert<cudaArray_t>(array)), flags);
}

void getArray(CUarray &array, const Reference &reference) {
  array = boundTo(reference, CU_RESOURCE_TYPE_ARRAY).array.hArray;
}

void setMipmap(Context &context, Reference &reference, CUmipmappedArray mipmap, unsigned flags) {
  bindArray(context, reference, {CU_RESOURCE_TYPE_MIPMAPPED_ARRAY, {.mipmap = {mipmap}}, 0},
            Arrays::get(Mipmaps::get(convert<cudaMipmappedArray_t>(mipmap)).levels[0]), flags);
}

void getMipmap(CUmipmappedArray &mipmap, const Reference &reference) {
  mipmap = boundTo(reference, CU_RESOURCE_TYPE_MIPMAPPED_ARRAY).mipmap.hMipmappedArray;
}

void setAddress(Context &context, size_t *offset, Reference &reference, CUdeviceptr pointer,
                size_t bytes) {
  require(!pointer || findAllocation(convert<void *>(pointer)),
          "the pointer is not in an allocation");
  reference.resource.resType = CU_RESOURCE_TYPE_LINEAR;
  reference.resource.res.linear = {pointer, reference.format, reference.channels, bytes};
  reference.publish(context);
  storeIfWanted(offset, 0);
}

void setAddress2D(Context &context, Reference &reference, const CUDA_ARRAY_DESCRIPTOR &shape,
                  CUdeviceptr pointer, size_t pitch) {
  require(findAllocation(convert<void *>(pointer)).has_value(),
          "the pointer is not in an allocation");
  reference.format = shape.Format;
  reference.channels = shape.NumChannels;
  reference.resource.resType = CU_RESOURCE_TYPE_PITCH2D;
  reference.resource.res.pitch2D = {pointer,     shape.Format, shape.NumChannels,
                                    shape.Width, shape.Height, pitch};
  reference.publish(context);
}

void getAddress(CUdeviceptr &pointer, const Reference &reference) {
  pointer = reference.resource.resType == CU_RESOURCE_TYPE_PITCH2D
                ? boundTo(reference, CU_RESOURCE_TYPE_PITCH2D).pitch2D.devPtr
                : boundTo(reference, CU_RESOURCE_TYPE_LINEAR).linear.devPtr;
}

void setFormat(Context &context, Reference &reference, CUarray_format format, int channels) {
  texelBytes(toChannels(format, channels)); // This refuses a format that no texture can have.
  reference.format = format;
  reference.channels = channels;
  reference.publish(context);
}

void getFormat(CUarray_format *format, int *channels, const Reference &reference) {
  storeIfWanted(format, reference.format);
  storeIfWanted(channels, reference.channels);
}

// How a reference is sampled

template <auto kField> struct Field;
template <class T, T CUDA_TEXTURE_DESC::*kField> struct Field<kField> {
  static void set(Context &context, Reference &reference, T value) {
    if constexpr (std::is_same_v<T, CUfilter_mode>)
      requireBetween(value, 0, CU_TR_FILTER_MODE_LINEAR, "filter mode");
    reference.sampling.*kField = value;
    reference.publish(context);
  }
  static void get(T &value, const Reference &reference) { value = reference.sampling.*kField; }
};
using Filter = Field<&CUDA_TEXTURE_DESC::filterMode>;
using MipmapFilter = Field<&CUDA_TEXTURE_DESC::mipmapFilterMode>;
using Bias = Field<&CUDA_TEXTURE_DESC::mipmapLevelBias>;
using Anisotropy = Field<&CUDA_TEXTURE_DESC::maxAnisotropy>;
using Flags = Field<&CUDA_TEXTURE_DESC::flags>;

void getAnisotropy(int &anisotropy, const Reference &reference) {
  anisotropy = reference.sampling.maxAnisotropy;
}

void setClamp(Context &context, Reference &reference, float least, float most) {
  reference.sampling.minMipmapLevelClamp = least;
  reference.sampling.maxMipmapLevelClamp = most;
  reference.publish(context);
}

void getClamp(float &least, float &most, const Reference &reference) {
  least = reference.sampling.minMipmapLevelClamp;
  most = reference.sampling.maxMipmapLevelClamp;
}

void setAddressMode(Context &context, Reference &reference, int dimension, CUaddress_mode mode) {
  requireBetween(dimension, 0, 2, "dimension");
  requireBetween(mode, 0, CU_TR_ADDRESS_MODE_BORDER, "address mode");
  reference.sampling.addressMode[dimension] = mode;
  reference.publish(context);
}

void getAddressMode(CUaddress_mode &mode, const Reference &reference, int dimension) {
  requireBetween(dimension, 0, 2, "dimension");
  mode = reference.sampling.addressMode[dimension];
}

void setBorder(Context &context, Reference &reference, const float *colour) {
  std::ranges::copy(spanOf(colour, 4), reference.sampling.borderColor);
  reference.publish(context);
}

void getBorder(float *colour, const Reference &reference) {
  std::ranges::copy(reference.sampling.borderColor, spanOf(colour, 4).begin());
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
CUCC_EXPORT_AS(cuTexRefSetAddress2D_v2, Entry_cuTexRefSetAddress2D_v3::legacy)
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
CUCC_DRIVER(cuTexRefGetMaxAnisotropy, 5000, getAnisotropy)
CUCC_DRIVER(cuTexRefSetBorderColor, 8000, setBorder)
CUCC_DRIVER(cuTexRefGetBorderColor, 8000, getBorder)
CUCC_DRIVER(cuTexRefSetFlags, 2000, Flags::set)
CUCC_DRIVER(cuTexRefGetFlags, 2000, Flags::get)

CUCC_DRIVER(cuModuleGetSurfRef, 3000, findInModule<surfaceReference>)
CUCC_DRIVER(cuSurfRefSetArray, 3000, setArray)
CUCC_DRIVER(cuSurfRefGetArray, 3000, getArray)
