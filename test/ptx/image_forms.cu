// The rarer forms of PTX's texture and surface instructions. Each texel holds its index, or the
// number of its mipmap level.
// RUN: %check-case
#include "rows.h"

using Object = unsigned long long;

#define QUERY(instruction, more)                                                                   \
  [&] {                                                                                            \
    int answer;                                                                                    \
    asm(instruction ".b32 %0, [%1]" more ";" : "=r"(answer) : "l"(objects[threadIdx.x]));          \
    return answer;                                                                                 \
  }()
// In `operands`, %4 is the object, %5 a real that varies and %6 an integer that does.
#define FETCH(instruction, object, operands)                                                       \
  [&] {                                                                                            \
    float4 texel;                                                                                  \
    asm(instruction " {%0, %1, %2, %3}, [%4, " operands ";"                                        \
        : "=f"(texel.x), "=f"(texel.y), "=f"(texel.z), "=f"(texel.w)                               \
        : "l"(objects[object]), "f"(threadIdx.x * 0.75f - 1), "r"(int(threadIdx.x) - 2));          \
    return texel;                                                                                  \
  }()

enum { kPlane, kVolume, kLayers, kCube, kMipmaps, kWrapped, kMipCube, kObjects };

// clang-format off
__global__ void queryTextures(Row *row, const Object *objects) {
  ROW(QUERY("txq.width","")), ROW(QUERY("txq.height","")), ROW(QUERY("txq.depth",""));
}
__global__ void querySurfaces(Row *row, const Object *objects) {
  ROW(QUERY("suq.width","")), ROW(QUERY("suq.height","")), ROW(QUERY("suq.depth",""));
}
// clang-format on

__global__ void fetch(Row *row, const Object *objects) {
  ROW(FETCH("tex.2d.v4.f32.s32", kPlane, "{%6, 1}]").x);
  ROW(FETCH("tex.3d.v4.f32.s32", kVolume, "{2, 1, %6, 0}]").x);
  ROW(FETCH("tex.a2d.v4.f32.s32", kLayers, "{%6, 1, 2, 0}]").x);
  ROW(FETCH("tex.level.2d.v4.f32.s32", kMipmaps, "{0, 0}], %6").x);
  ROW(FETCH("tex.2d.v4.f32.f32", kPlane, "{%5, 1.5}], {2, -1}").x);
  ROW(FETCH("tex.2d.v4.f32.f32", kWrapped, "{0.25, 0.5}], {%6, 1}").x);
  ROW(FETCH("tex.grad.2d.v4.f32.f32", kMipmaps, "{0.5, 0.5}], {%5, 0.0}, {0.0, 0.03125}").x > 4.5f);
  ROW(FETCH("tld4.r.2d.v4.f32.f32", kPlane, "{%5, 1.75}], {1, 2}").y);
  ROW(FETCH("tld4.r.a2d.v4.f32.f32", kLayers, "{2, %5, 1.75, 0.0}]").z);
  ROW(FETCH("tld4.r.cube.v4.f32.f32", kCube, "{%5, 3.0, 16.0, 0.0}]").w);
  uint2 halves;
  asm("tex.2d.v2.f16x2.f32 {%0, %1}, [%2, {%3, %3}];"
      : "=r"(halves.x), "=r"(halves.y)
      : "l"(objects[kWrapped]), "f"(threadIdx.x * 0.0371f));
  ROW(halves.x), ROW(halves.y);
}

__global__ void cubeLevels(Row *row, const Object *objects) {
  float step = 0.04f * (threadIdx.x + 1);
  ROW(lrintf(texCubemapGrad<float>(objects[kMipCube], 0.1f, 0.2f, 2, {step, 0, 0}, {})));
  ROW(lrintf(texCubemapGrad<float>(objects[kMipCube], -1, 0.8f, 0, {}, {step, 0, 0})));
}

__global__ void reduce(Object surface) {
  int t = threadIdx.x;
  asm volatile("sured.b.add.2d.u32.trap [%0, {%1, 0}], %2;" ::"l"(surface), "r"(t % 4 * 4), "r"(t));
  asm volatile("sured.b.min.2d.s32.clamp [%0, {%1, 1}], %2;" ::"l"(surface), "r"(t * 4), "r"(-t));
  asm volatile("sured.b.or.2d.b32.zero [%0, {%1, 2}], %2;" ::"l"(surface), "r"(t * 4),
               "r"(256 << t));
  asm volatile("sured.p.min.2d.b32.zero [%0, {%1, 3}], %2;" ::"l"(surface), "r"(t), "r"(-t));
}

__global__ void convert(Object surface, bool isReal) {
  int t = threadIdx.x,
      value = isReal ? __float_as_int(t * 0.37f - 1) : t * t * t * (t & 1 ? -3 : 3);
  asm volatile("sust.p.2d.v4.b32.zero [%0, {%1, 0}], {%2, 7, %2, 7};" ::"l"(surface), "r"(t),
               "r"(value));
}

static void fill(cudaArray_t array, float first, float step) {
  cudaMemcpy3DParms copy = {};
  check(cudaArrayGetInfo(nullptr, &copy.extent, nullptr, array));
  copy.extent.depth += copy.extent.depth == 0;
  std::vector<float> texels;
  while (texels.size() < copy.extent.width * copy.extent.height * copy.extent.depth)
    texels.push_back(first + step * texels.size());
  copy.srcPtr = {texels.data(), copy.extent.width * 4, copy.extent.width, copy.extent.height};
  copy.dstArray = array;
  copy.kind = cudaMemcpyHostToDevice;
  check(cudaMemcpy3D(&copy));
}

static cudaResourceDesc array(cudaExtent extent, unsigned flags, float step = 1,
                              cudaChannelFormatDesc format = cudaCreateChannelDesc<float>()) {
  cudaResourceDesc resource = {};
  check(cudaMalloc3DArray(&resource.res.array.array, &format, extent,
                          flags | cudaArraySurfaceLoadStore));
  fill(resource.res.array.array, 0, step);
  return resource;
}

static cudaResourceDesc mipmaps(size_t depth, unsigned flags) {
  cudaResourceDesc resource = {cudaResourceTypeMipmappedArray};
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  check(cudaMallocMipmappedArray(&resource.res.mipmap.mipmap, &format, {64, 64, depth}, 7, flags));
  for (int i = 0; i < 7; ++i) {
    cudaArray_t level;
    check(cudaGetMipmappedArrayLevel(&level, resource.res.mipmap.mipmap, i));
    fill(level, i, 0);
  }
  return resource;
}

static Object surfaceOver(const cudaResourceDesc &resource) {
  Object surface;
  check(cudaCreateSurfaceObject(&surface, &resource));
  return surface;
}

static void tabulate(void (*kernel)(Row *, const Object *), const std::vector<Object> &objects,
                     int threads) {
  Buffer<Row> rows(12);
  Buffer<Object> onDevice(objects);
  kernel<<<1, threads>>>(rows.p, onDevice.p);
  printRows(rows, threads);
}

template <class... Arguments>
static void paint(void (*kernel)(Object, Arguments...), cudaChannelFormatDesc format, int rows,
                  Arguments... arguments) {
  cudaResourceDesc resource = array({8, 4, 0}, 0, 0, format);
  kernel<<<1, 12>>>(surfaceOver(resource), arguments...);
  check(cudaGetLastError());
  std::vector<unsigned> texels(8 * rows);
  check(cudaMemcpy2DFromArray(texels.data(), 32, resource.res.array.array, 0, 0, 32, rows,
                              cudaMemcpyDeviceToHost));
  for (size_t i = 0; i < texels.size(); ++i)
    printf("%08x%c", texels[i], i % 8 == 7 ? '\n' : ' ');
}

int main() {
  const cudaResourceDesc resources[] = {array({9, 5, 0}, 0),
                                        array({9, 5, 3}, 0),
                                        array({9, 5, 4}, cudaArrayLayered),
                                        array({8, 8, 6}, cudaArrayCubemap),
                                        mipmaps(0, 0),
                                        array({8, 8, 0}, 0),
                                        mipmaps(6, cudaArrayCubemap)};
  std::vector<Object> textures(kObjects), surfaces;
  for (int i = 0; i < kObjects; ++i) {
    cudaTextureDesc how = {};
    how.filterMode = i == kWrapped ? cudaFilterModeLinear : cudaFilterModePoint;
    how.normalizedCoords = i >= kCube;
    how.maxMipmapLevelClamp = 9;
    check(cudaCreateTextureObject(&textures[i], &resources[i], &how, nullptr));
    if (i < kMipmaps)
      surfaces.push_back(surfaceOver(resources[i]));
  }
  tabulate(queryTextures, textures, 5);
  tabulate(querySurfaces, surfaces, 4);
  tabulate(fetch, textures, 13);
  tabulate(cubeLevels, textures, 13);
  paint(reduce, cudaCreateChannelDesc<int>(), 4),
      paint(reduce, cudaCreateChannelDesc<unsigned>(), 4);
  paint(convert, cudaCreateChannelDesc<uchar4>(), 1, false),
      paint(convert, cudaCreateChannelDesc<char4>(), 1, false),
      paint(convert, cudaCreateChannelDescHalf2(), 1, true);
}
