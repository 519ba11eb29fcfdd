// Linear filtering is centred on half texels and keeps only 8 fractional bits of the position.
// RUN: %check-case
#include "rows.h"

static cudaTextureObject_t make_texture(std::vector<float> texels, int width, int height) {
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaResourceDesc resource = {cudaResourceTypeArray};
  check(cudaMallocArray(&resource.res.array.array, &format, width, height));
  check(cudaMemcpy2DToArray(resource.res.array.array, 0, 0, texels.data(), width * 4, width * 4,
                            height, cudaMemcpyHostToDevice));
  cudaTextureDesc how = {};
  how.addressMode[0] = cudaAddressModeClamp;
  how.addressMode[1] = cudaAddressModeBorder;
  how.filterMode = cudaFilterModeLinear;
  cudaTextureObject_t texture;
  check(cudaCreateTextureObject(&texture, &resource, &how, nullptr));
  return texture;
}

// Between texels 0 and 256 the result is the stored fraction itself.
__global__ void fraction(Row *row, cudaTextureObject_t ramp) {
  float t = threadIdx.x;
  ROW(tex2D<float>(ramp, 0.5f + t / 8, 0.5f));
  ROW(tex2D<float>(ramp, 0.5f + t / 256, 0.5f));
  ROW(tex2D<float>(ramp, 0.5f + (t + 0.5f) / 1024, 0.5f));
  ROW(tex2D<float>(ramp, 1.5f - (t + 0.5f) / 1024, 0.5f));
  ROW(tex2D<float>(ramp, 0.5f + t / 9, 0.5f));
}

__global__ void bilinear(Row *row, cudaTextureObject_t grid) {
  float t = threadIdx.x;
  ROW(tex2D<float>(grid, threadIdx.x % 3 + 0.5f, threadIdx.x / 3 + 0.5f));
  ROW(tex2D<float>(grid, threadIdx.x % 3, threadIdx.x / 3));
  ROW(tex2D<float>(grid, 0.5f + t / 4, 1.25f));
  ROW(tex2D<float>(grid, 1.75f, t / 2 - 0.5f));
  ROW(tex2D<float>(grid, t / 2 - 0.25f, t / 4 + 0.125f));
}

int main() {
  Buffer<Row> rows(10);
  fraction<<<1, 9>>>(rows.p, make_texture({0, 256}, 2, 1));
  bilinear<<<1, 9>>>(rows.p + 5, make_texture({0, 16, 64, 128, -32, 48, 256, 80, 512}, 3, 3));
  printRows(rows, 9);
}
