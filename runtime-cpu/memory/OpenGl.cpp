#include "runtime-cpu/memory/OpenGl.h"

#include "runtime-cpu/memory/Allocations.h"
#include "runtime-cpu/memory/Array.h"
#include "runtime-cpu/memory/Transfer.h"

#include <dlfcn.h>
#include <list>

namespace cucc::runtime {
namespace {

// OpenGL's constants.
constexpr unsigned kVersion = 0x1f02, kCopyReadBuffer = 0x8f36, kBufferSize = 0x8764;
constexpr unsigned kTexture2D = 0xde1, kTexture2DBinding = 0x8069;
constexpr unsigned kTextureWidth = 0x1000, kTextureHeight = 0x1001, kTextureRedType = 0x8c10;
constexpr unsigned kTextureRedSize = 0x805c; // Green, blue and alpha follow.
constexpr unsigned kPackBuffer = 0x88eb, kPackBufferBinding = 0x88ed, kPackRowLength = 0xd02;
constexpr unsigned kUnpackBuffer = 0x88ec, kUnpackBufferBinding = 0x88ef, kUnpackRowLength = 0xcf2;
constexpr unsigned kByte = 0x1400, kInt = 0x1404, kUnsignedInt = 0x1405, kFloat = 0x1406;
constexpr unsigned kHalfFloat = 0x140b, kSignedNormalised = 0x8f9c;
/// By the number of channels.
constexpr unsigned kColourFormats[] = {0, 0x1903, 0x8227, 0, 0x1908},
                   kIntegerFormats[] = {0, 0x8d94, 0x8228, 0, 0x8d99};

const OwnedByContexts kResources(removeAllOf<GlResources>);

template <class Result = void, class... Arguments>
Result gl(const char *name, Arguments... arguments) {
  for (const char *finder : {"glXGetProcAddressARB", "eglGetProcAddress"})
    if (const auto find = reinterpret_cast<void *(*)(const char *)>(dlsym(RTLD_DEFAULT, finder)))
      if (void *function = find(name))
        return reinterpret_cast<Result (*)(Arguments...)>(function)(arguments...);
  refuse(cudaErrorInvalidGraphicsContext);
}

/// Calls `setter(key, value)`, and later puts back the value that `query` had.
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

int textureParameter(unsigned which) {
  int value = 0;
  gl("glGetTexLevelParameteriv", kTexture2D, 0, which, &value);
  return value;
}

/// The texels of the bound texture, as CUDA and as OpenGL describe them.
struct Texels {
  Texels() {
    const unsigned storedAs = textureParameter(kTextureRedType);
    const bool isSigned = storedAs == kInt || storedAs == kSignedNormalised;
    channels = {textureParameter(kTextureRedSize), textureParameter(kTextureRedSize + 1),
                textureParameter(kTextureRedSize + 2), textureParameter(kTextureRedSize + 3),
                storedAs == kFloat ? cudaChannelFormatKindFloat
                : isSigned         ? cudaChannelFormatKindSigned
                                   : cudaChannelFormatKindUnsigned};
    const size_t count = texelBytes(channels) * 8 / channels.x;
    format =
        (storedAs == kInt || storedAs == kUnsignedInt ? kIntegerFormats : kColourFormats)[count];
    // The integer types are numbered by size, the signed one first.
    type = storedAs != kFloat ? kByte + channels.x / 16 * 2 + !isSigned
           : channels.x == 16 ? kHalfFloat
                              : kFloat;
  }

  cudaChannelFormatDesc channels;
  unsigned format, type;
};

/// OpenGL's own threads may not touch device memory, so the data passes through the host's.
template <class Transfer>
void exchange(char *onDevice, size_t bytes, int device, bool toGl, Transfer withGl) {
  std::vector<char> staged(bytes);
  if (toGl)
    Copy(describeCopy(staged.data(), onDevice, bytes, cudaMemcpyDeviceToHost)).run(device);
  withGl(staged.data());
  if (!toGl)
    Copy(describeCopy(onDevice, staged.data(), bytes, cudaMemcpyHostToDevice)).run(device);
}

} // namespace

GlResource::GlResource(Context &context, unsigned name, unsigned textureTarget)
    : context(context), name(name), textureTarget(textureTarget) {
  require(gl<const char *>("glGetString", kVersion), cudaErrorInvalidGraphicsContext);
  require(!textureTarget || textureTarget == kTexture2D, cudaErrorNotSupported);
  require(gl<unsigned char>(textureTarget ? "glIsTexture" : "glIsBuffer", name));
}

GlResource::~GlResource() {
  if (memory)
    deallocate(memory, Origin::Array);
  if (Arrays::find(array))
    Arrays::remove(array);
}

void GlResource::map() {
  textureTarget ? exchangeTexture(false) : exchangeBuffer(false);
  isMapped = true;
}

void GlResource::unmap() {
  isMapped = false;
  if (!isReadOnly)
    textureTarget ? exchangeTexture(true) : exchangeBuffer(true);
}

void GlResource::exchangeBuffer(bool toGl) {
  const ScopedState bound("glBindBuffer", kCopyReadBuffer, kCopyReadBuffer, name);
  int64_t size = 0;
  gl("glGetBufferParameteri64v", kCopyReadBuffer, kBufferSize, &size);
  if (!toGl && std::cmp_not_equal(size, bytes)) {
    bytes = 0;
    if (memory)
      deallocate(std::exchange(memory, nullptr), Origin::Array);
    memory = allocate(context, MemoryKind::Device, size, 0, Origin::Array);
    bytes = size;
  }
  exchange(memory, bytes, context.device, toGl, [&](char *data) {
    gl(toGl ? "glBufferSubData" : "glGetBufferSubData", kCopyReadBuffer, size_t(0), bytes, data);
  });
}

void GlResource::exchangeTexture(bool toGl) {
  std::list<ScopedState> states;
  states.emplace_back("glBindTexture", kTexture2D, kTexture2DBinding, name);
  states.emplace_back("glBindBuffer", toGl ? kUnpackBuffer : kPackBuffer,
                      toGl ? kUnpackBufferBinding : kPackBufferBinding, 0);
  // The row length, skipped rows and skipped pixels are 0, and the alignment is 1.
  for (unsigned first = toGl ? kUnpackRowLength : kPackRowLength, i = 0; i < 4; ++i)
    states.emplace_back("glPixelStorei", first + i, first + i, i == 3);

  const Texels texels;
  const int width = textureParameter(kTextureWidth), height = textureParameter(kTextureHeight);
  if (!array)
    array = Arrays::add(std::make_shared<Array>(context, texels.channels,
                                                cudaExtent{size_t(width), size_t(height), 0},
                                                cudaArraySurfaceLoadStore));
  // A texture may not be specified anew while it is registered.
  const cudaPitchedPtr storage = Arrays::get(array).storage();
  require(storage.pitch == width * texelBytes(texels.channels) &&
              std::cmp_equal(storage.ysize, height),
          cudaErrorMapBufferObjectFailed);
  exchange(static_cast<char *>(storage.ptr), storage.pitch * height, context.device, toGl,
           [&](char *data) {
             if (toGl)
               gl("glTexSubImage2D", kTexture2D, 0, 0, 0, width, height, texels.format, texels.type,
                  data);
             else
               gl("glGetTexImage", kTexture2D, 0, texels.format, texels.type, data);
           });
}

} // namespace cucc::runtime
