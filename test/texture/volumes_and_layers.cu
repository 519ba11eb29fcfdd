// 3D textures filter along z; layered textures do not. Each axis has its own address mode.
// RUN: %check-case
#include "rows.h"

static cudaTextureObject_t make_texture(cudaExtent size, unsigned flags, bool linear) {
  size_t rows = size.height ? size.height : 1;
  std::vector<float> texels;
  for (size_t i = 0; i < size.width * rows * size.depth; ++i)
    texels.push_back(1 + i % size.width + 16 * (i / size.width % rows) +
                     256 * (i / size.width / rows));
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaResourceDesc resource = {cudaResourceTypeArray};
  check(cudaMalloc3DArray(&resource.res.array.array, &format, size, flags));
  cudaMemcpy3DParms copy = {};
  copy.srcPtr = make_cudaPitchedPtr(texels.data(), size.width * 4, size.width, rows);
  copy.dstArray = resource.res.array.array;
  copy.extent = make_cudaExtent(size.width, rows, size.depth);
  copy.kind = cudaMemcpyHostToDevice;
  check(cudaMemcpy3D(&copy));
  cudaTextureDesc how = {{cudaAddressModeClamp, cudaAddressModeBorder, cudaAddressModeClamp}};
  how.filterMode = linear ? cudaFilterModeLinear : cudaFilterModePoint;
  if (!size.height)
    how.addressMode[1] = cudaAddressModeClamp;
  cudaTextureObject_t texture;
  check(cudaCreateTextureObject(&texture, &resource, &how, nullptr));
  return texture;
}

__global__ void sample(Row *row, cudaTextureObject_t point, cudaTextureObject_t linear,
                       cudaTextureObject_t layers, cudaTextureObject_t lines) {
  int i = threadIdx.x;
  ROW(tex3D<float>(point, i - 1, 1, 2)), ROW(tex3D<float>(point, 2, i - 1, 0));
  ROW(tex3D<float>(point, 4.9f, 2.9f, i - 1.5f));
  ROW(tex3D<float>(linear, 1.5f, 1.5f, i * 0.75f));
  ROW(tex3D<float>(linear, i * 0.5f, 0.75f, 1.25f));
  ROW(tex3D<float>(linear, 2, i * 0.5f, 2));
  ROW(tex2DLayered<float>(layers, 1.5f, 2.5f, i % 4));
  ROW(tex2DLayered<float>(layers, i * 0.75f, 1, 3 - i % 4));
  ROW(tex1DLayered<float>(lines, i * 0.75f, i % 3));
}

int main() {
  Buffer<Row> rows(10);
  sample<<<1, 8>>>(rows.p, make_texture({5, 3, 4}, 0, false), make_texture({5, 3, 4}, 0, true),
                   make_texture({5, 3, 4}, cudaArrayLayered, true),
                   make_texture({5, 0, 3}, cudaArrayLayered, true));
  printRows(rows, 8);
}
