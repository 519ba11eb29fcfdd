#include "runtime-cpu/interop/OpenGl.h"

#include "runtime-cpu/engine/RunTransfer.h"
#include "runtime-cpu/memory/Allocations.h"
#include "runtime-cpu/memory/Array.h"

#include <bit>
#include <dlfcn.h>
#include <list>

namespace cucc::runtime {
namespace {

// OpenGL's constants.
constexpr unsigned kVersion = 0x1f02, kCopyReadBuffer = 0x8f36, kBufferSize = 0x8764;
constexpr unsigned kTexture2D = 0xde1, kTexture3D = 0x806f, kTextureRectangle = 0x84f5;
constexpr unsigned kTexture2DArray = 0x8c1a, kTextureCubeMap = 0x8513, kFirstFace = 0x8515;
constexpr unsigned kRenderbuffer = 0x8d41, kRenderbufferBinding = 0x8ca7;
constexpr unsigned kRenderbufferWidth = 0x8d42; // Height and format are the next two values.
constexpr unsigned kTextureWidth = 0x1000, kTextureHeight = 0x1001, kTextureDepth = 0x8071;
constexpr unsigned kTextureRedType = 0x8c10;
constexpr unsigned kTextureRedSize = 0x805c; // Green, blue and alpha are the next three values.
constexpr unsigned kPackBuffer = 0x88eb, kPackBufferBinding = 0x88ed, kPackRowLength = 0xd02;
constexpr unsigned kUnpackBuffer = 0x88ec, kUnpackBufferBinding = 0x88ef, kUnpackRowLength = 0xcf2;
constexpr unsigned kPackSkipImages = 0x806b,
                   kUnpackSkipImages = 0x806d; // The image height is the next value.
constexpr unsigned kByte = 0x1400, kInt = 0x1404, kUnsignedInt = 0x1405, kFloat = 0x1406;
constexpr unsigned kHalfFloat = 0x140b, kSignedNormalised = 0x8f9c;
/// Pixel formats, indexed by the number of channels.
constexpr unsigned kColourFormats[] = {0, 0x1903, 0x8227, 0, 0x1908},
                   kIntegerFormats[] = {0, 0x8d94, 0x8228, 0, 0x8d99};

/// Each texture target, with the glGet parameter that returns the texture bound to it.
constexpr std::pair<unsigned, unsigned> kBindings[] = {{kTexture2D, 0x8069},
                                                       {kTexture3D, 0x806a},
                                                       {kTextureRectangle, 0x84f6},
                                                       {kTexture2DArray, 0x8c1d},
                                                       {kTextureCubeMap, 0x8514}};

template <class Result = void, class... Arguments>
Result gl(const char *name, Arguments... arguments) {
  for (const char *finder : {"glXGetProcAddressARB", "eglGetProcAddress"})
    if (const auto find = reinterpret_cast<void *(*)(const char *)>(dlsym(RTLD_DEFAULT, finder)))
      if (void *function = find(name))
        return reinterpret_cast<Result (*)(Arguments...)>(function)(arguments...);
  refuse(cudaErrorInvalidGraphicsContext, "the program has not loaded OpenGL");
}

/// Calls `setter(key, value)`, and on destruction restores the value that glGetIntegerv gave for
/// `query`.
class ScopedState {
public:
  ScopedState(const char *setter, unsigned key, unsigned query, int value)
      : setter(setter), key(key) {
    gl("glGetIntegerv", query, &previous);
    gl(setter, key, value);
  }
  ScopedState(const ScopedState &) = delete;
  ~ScopedState() { gl(setter, key, previous); }

private:
  const char *setter;
  unsigned key;
  int previous = 0;
};

/// Binds a texture for the lifetime of this object. OpenGL cannot read or write a renderbuffer
/// directly, so a temporary texture stands in for a renderbuffer.
class BoundImage {
public:
  BoundImage(unsigned imageTarget, unsigned name)
      : target(imageTarget == kRenderbuffer ? kTexture2D : imageTarget), name(name) {
    const auto *kind = std::ranges::find(kBindings, target, &std::pair<unsigned, unsigned>::first);
    const bool needsStandIn = imageTarget == kRenderbuffer;
    require(kind != std::end(kBindings) &&
                gl<unsigned char>(needsStandIn ? "glIsRenderbuffer" : "glIsTexture", name),
            "the name must be that of a renderbuffer, or of a 2D, 3D, rectangle, array or cubemap "
            "texture");
    if (needsStandIn)
      gl("glGenTextures", 1, &standIn);
    binding.emplace("glBindTexture", target, kind->second, standIn ? standIn : name);
    unsigned bound = 0;
    gl("glGetIntegerv", kind->second, &bound);
    require(standIn || bound == name, "the texture was created for another target");
    if (standIn)
      shapeStandIn();
  }
  BoundImage(const BoundImage &) = delete;
  ~BoundImage() {
    if (standIn)
      gl("glDeleteTextures", 1, &standIn);
  }

  int parameter(unsigned which, int level = 0) const {
    int value = 0;
    gl("glGetTexLevelParameteriv", target == kTextureCubeMap ? kFirstFace : target, level, which,
       &value);
    return value;
  }

  bool hasDepth() const { return target == kTexture3D || target == kTexture2DArray; }

  cudaExtent extent(int level) const {
    return {size_t(parameter(kTextureWidth, level)), size_t(parameter(kTextureHeight, level)),
            size_t(hasDepth()                  ? parameter(kTextureDepth, level)
                   : target == kTextureCubeMap ? 6
                                               : 0)};
  }

  unsigned countLevels() const {
    const auto [width, height, depth] = extent(0);
    const unsigned most = target == kTextureRectangle
                              ? 1
                              : std::bit_width(width | height | (target == kTexture3D ? depth : 0));
    unsigned count = 1;
    while (count < most && extent(count).width == std::max<size_t>(width >> count, 1))
      ++count;
    return count;
  }

  /// Copies the stand-in texture to its renderbuffer if `renderbuffer` is set, and otherwise the
  /// other way. Does nothing if there is no stand-in.
  void update(bool renderbuffer) const {
    if (!standIn)
      return;
    const std::pair<unsigned, unsigned> ends[] = {{name, kRenderbuffer}, {standIn, kTexture2D}};
    const auto [from, to] = std::pair(ends[renderbuffer], ends[!renderbuffer]);
    gl("glCopyImageSubData", from.first, from.second, 0, 0, 0, 0, to.first, to.second, 0, 0, 0, 0,
       parameter(kTextureWidth), parameter(kTextureHeight), 1);
  }

  const unsigned target;

private:
  void shapeStandIn() const {
    const ScopedState bound("glBindRenderbuffer", kRenderbuffer, kRenderbufferBinding, name);
    int facts[3] = {};
    for (unsigned i = 0; i < std::size(facts); ++i)
      gl("glGetRenderbufferParameteriv", kRenderbuffer, kRenderbufferWidth + i, &facts[i]);
    const auto [width, height, format] = facts;
    gl("glTexStorage2D", kTexture2D, 1, format, width, height);
    // glCopyImageSubData needs a complete texture, and an integer texture is complete only with
    // GL_NEAREST filtering.
    constexpr unsigned kMagnifyingFilter = 0x2800, kMinifyingFilter = 0x2801, kNearest = 0x2600;
    for (const unsigned filter : {kMagnifyingFilter, kMinifyingFilter})
      gl("glTexParameteri", kTexture2D, filter, kNearest);
  }

  const unsigned name;
  unsigned standIn = 0;
  std::optional<ScopedState> binding;
};

/// The texels of an image, as CUDA and as OpenGL describe them.
struct Texels {
  explicit Texels(const BoundImage &image) {
    const unsigned storedAs = image.parameter(kTextureRedType);
    const bool isSigned = storedAs == kInt || storedAs == kSignedNormalised;
    channels = {image.parameter(kTextureRedSize), image.parameter(kTextureRedSize + 1),
                image.parameter(kTextureRedSize + 2), image.parameter(kTextureRedSize + 3),
                storedAs == kFloat ? cudaChannelFormatKindFloat
                : isSigned         ? cudaChannelFormatKindSigned
                                   : cudaChannelFormatKindUnsigned};
    const size_t count = texelBytes(channels) * 8 / channels.x;
    format =
        (storedAs == kInt || storedAs == kUnsignedInt ? kIntegerFormats : kColourFormats)[count];
    // OpenGL numbers its integer types by size, with each signed type before the unsigned one.
    type = storedAs != kFloat ? kByte + channels.x / 16 * 2 + !isSigned
           : channels.x == 16 ? kHalfFloat
                              : kFloat;
  }

  cudaChannelFormatDesc channels;
  unsigned format, type;
};

/// OpenGL's own threads may not touch device memory, so the data passes through a buffer on the
/// host.
template <class Transfer> void stage(char *onDevice, size_t bytes, bool toGl, Transfer withGl) {
  std::vector<char> staged(bytes);
  if (toGl)
    runTransfer(Copy(describeCopy(staged.data(), onDevice, bytes, cudaMemcpyDeviceToHost)));
  withGl(staged.data());
  if (!toGl)
    runTransfer(Copy(describeCopy(onDevice, staged.data(), bytes, cudaMemcpyHostToDevice)));
}

void exchangeLevel(const BoundImage &image, int level, const Array &array, bool toGl) {
  const Texels texels(image);
  const auto [width, height, depth] = image.extent(level);
  const size_t sliceBytes = array.storage().pitch * array.rows();
  require(width == array.extent.width && height == array.extent.height &&
              depth == array.extent.depth && texelBytes(texels.channels) == array.elementBytes(),
          cudaErrorMapBufferObjectFailed,
          "the image's size or format has changed since it was registered");
  const auto transfer = [&, w = int(width), h = int(height), d = int(depth)](unsigned target,
                                                                             char *data) {
    if (!toGl)
      gl("glGetTexImage", target, level, texels.format, texels.type, data);
    else if (image.hasDepth())
      gl("glTexSubImage3D", target, level, 0, 0, 0, w, h, d, texels.format, texels.type, data);
    else
      gl("glTexSubImage2D", target, level, 0, 0, w, h, texels.format, texels.type, data);
  };
  stage(array.byteAt(0, 0), sliceBytes * array.slices(), toGl, [&](char *data) {
    if (image.target != kTextureCubeMap)
      return transfer(image.target, data);
    for (unsigned face = 0; face < array.slices(); ++face)
      transfer(kFirstFace + face, data + face * sliceBytes);
  });
}

} // namespace

void requireGlContext() {
  require(gl<const char *>("glGetString", kVersion), cudaErrorInvalidGraphicsContext,
          "this thread has no current OpenGL context");
}

GlBuffer::GlBuffer(Context &context, unsigned name) : GlResource(context, name) {
  requireGlContext();
  require(gl<unsigned char>("glIsBuffer", name), "the name is not that of an OpenGL buffer");
}

GlBuffer::~GlBuffer() {
  if (memory)
    deallocate(memory, MemorySource::Array);
}

void GlBuffer::exchange(bool toGl) {
  requireGlContext();
  const ScopedState bound("glBindBuffer", kCopyReadBuffer, kCopyReadBuffer, name);
  int64_t size = 0;
  gl("glGetBufferParameteri64v", kCopyReadBuffer, kBufferSize, &size);
  if (!toGl && std::cmp_not_equal(size, bytes)) {
    bytes = 0;
    if (memory)
      deallocate(std::exchange(memory, nullptr), MemorySource::Array);
    memory = allocate(context, MemoryKind::Device, size, 0, MemorySource::Array);
    bytes = size;
  }
  stage(memory, bytes, toGl, [&](char *data) {
    gl(toGl ? "glBufferSubData" : "glGetBufferSubData", kCopyReadBuffer, size_t(0), bytes, data);
  });
}

GlImage::GlImage(Context &context, unsigned name, unsigned target)
    : GlResource(context, name), target(target) {
  requireGlContext();
  const BoundImage image(target, name);
  require(image.parameter(kTextureWidth), "the image has no storage yet");
  const unsigned shape = target == kTextureCubeMap   ? cudaArrayCubemap
                         : target == kTexture2DArray ? cudaArrayLayered
                                                     : 0;
  mipmap = Mipmaps::add(std::make_shared<Mipmap>(context, Texels(image).channels, image.extent(0),
                                                 image.countLevels(),
                                                 shape | cudaArraySurfaceLoadStore));
}

// The program may already have freed the arrays.
GlImage::~GlImage() {
  for (const auto &[place, array] : layers)
    if (Arrays::find(array))
      Arrays::remove(array);
  if (Mipmaps::find(mipmap))
    Mipmaps::remove(mipmap);
}

cudaArray_t GlImage::arrayAt(unsigned layer, unsigned level) {
  const std::vector<cudaArray_t> &levels = Mipmaps::get(mipmap).levels;
  const bool hasLayers = target == kTextureCubeMap || target == kTexture2DArray;
  require(level < levels.size() && (hasLayers || layer == 0),
          "the image has no such level or layer");
  if (!hasLayers)
    return levels[level];
  cudaArray_t &array = layers[{layer, level}];
  if (!array)
    array = Arrays::add(std::make_shared<Array>(Arrays::get(levels[level]), layer));
  return array;
}

void GlImage::exchange(bool toGl) {
  requireGlContext();
  const BoundImage image(target, name);
  std::list<ScopedState> states;
  states.emplace_back("glBindBuffer", toGl ? kUnpackBuffer : kPackBuffer,
                      toGl ? kUnpackBufferBinding : kPackBufferBinding, 0);
  // OpenGL numbers the row length, skipped rows, skipped pixels and alignment consecutively.
  const unsigned rows = toGl ? kUnpackRowLength : kPackRowLength,
                 images = toGl ? kUnpackSkipImages : kPackSkipImages;
  for (const unsigned key : {rows, rows + 1, rows + 2, images, images + 1})
    states.emplace_back("glPixelStorei", key, key, 0);
  states.emplace_back("glPixelStorei", rows + 3, rows + 3, 1);

  if (!toGl)
    image.update(false);
  int level = 0;
  for (cudaArray_t array : Mipmaps::get(mipmap).levels)
    exchangeLevel(image, level++, Arrays::get(array), toGl);
  if (toGl)
    image.update(true);
}

} // namespace cucc::runtime
