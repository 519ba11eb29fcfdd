// tex1Dfetch from linear memory: integer, normalised, half, vector and double-as-int2 texels.
// RUN: %check-case
#include "rows.h"

#include <cuda_fp16.h>

template <class T>
cudaTextureObject_t over(const Buffer<T> &data, cudaChannelFormatDesc format,
                         bool normalise = false) {
  cudaResourceDesc resource = {cudaResourceTypeLinear};
  resource.res.linear = {data.p, format, data.n * sizeof(T)};
  cudaTextureDesc how = {};
  how.readMode = normalise ? cudaReadModeNormalizedFloat : cudaReadModeElementType;
  cudaTextureObject_t texture;
  check(cudaCreateTextureObject(&texture, &resource, &how, nullptr));
  return texture;
}

struct Textures {
  cudaTextureObject_t u8, s8, unorm8, snorm8, rgba, unorm16, snorm16, halves, doubles, floats;
};
__device__ int millionths(float x) { return __float2int_rn(x * 1e6f); }

__global__ void fetch(Row *row, Textures t) {
  int i = threadIdx.x;
  ROW(int(tex1Dfetch<unsigned char>(t.u8, i))), ROW(tex1Dfetch<signed char>(t.s8, i));
  ROW(millionths(tex1Dfetch<float>(t.unorm8, i))), ROW(millionths(tex1Dfetch<float>(t.snorm8, i)));
  ROW(millionths(tex1Dfetch<float4>(t.rgba, i % 2).z)),
      ROW(millionths(tex1Dfetch<float4>(t.rgba, i % 2).w));
  ROW(millionths(tex1Dfetch<float>(t.unorm16, i))),
      ROW(millionths(tex1Dfetch<float>(t.snorm16, i)));
  ROW(tex1Dfetch<float>(t.halves, i));
  int2 words = tex1Dfetch<int2>(t.doubles, i);
  ROW(__hiloint2double(words.y, words.x));
  ROW(tex1Dfetch<float>(t.floats, i));
  ROW(tex1Dfetch<float>(t.floats, 3 * i - 5)); // Zero when out of range.
}

int main() {
  Buffer<unsigned char> bytes(std::vector<unsigned char>{0, 1, 64, 127, 128, 129, 200, 255});
  Buffer<unsigned short> shorts(
      std::vector<unsigned short>{0, 1, 0x3c00, 0x7bff, 0x8000, 0x8001, 0xc100, 0xfc00});
  Buffer<double> doubles(std::vector<double>{0.1, -2, 1e300, 4, 5, 6, 7, 1e-310});
  Buffer<float> floats(std::vector<float>{1.5f, 2, 3, 4, 5, -0.0f, 1e38f, 8});
  Textures t = {over(bytes, cudaCreateChannelDesc<unsigned char>()),
                over(bytes, cudaCreateChannelDesc<signed char>()),
                over(bytes, cudaCreateChannelDesc<unsigned char>(), true),
                over(bytes, cudaCreateChannelDesc<signed char>(), true),
                over(bytes, cudaCreateChannelDesc<uchar4>(), true),
                over(shorts, cudaCreateChannelDesc<unsigned short>(), true),
                over(shorts, cudaCreateChannelDesc<short>(), true),
                over(shorts, cudaCreateChannelDescHalf()),
                over(doubles, cudaCreateChannelDesc<int2>()),
                over(floats, cudaCreateChannelDesc<float>())};
  Buffer<Row> rows(16);
  fetch<<<1, 8>>>(rows.p, t);
  printRows(rows, 8);
}
