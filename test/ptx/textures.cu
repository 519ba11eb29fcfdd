// Inline PTX for textures and surfaces.
// RUN: %check-case
#include "rows.h"

__global__ void images(Row *row, cudaTextureObject_t texture, cudaSurfaceObject_t surface) {
  int t = threadIdx.x, loaded;
  float4 texel, gathered;
  asm("tex.2d.v4.f32.f32 {%0, %1, %2, %3}, [%4, {%5, %6}];"
      : "=f"(texel.x), "=f"(texel.y), "=f"(texel.z), "=f"(texel.w)
      : "l"(texture), "f"(t * 0.375f), "f"(0.75f));
  asm("tld4.r.2d.v4.f32.f32 {%0, %1, %2, %3}, [%4, {%5, %6}];"
      : "=f"(gathered.x), "=f"(gathered.y), "=f"(gathered.z), "=f"(gathered.w)
      : "l"(texture), "f"(t * 0.375f), "f"(0.75f));
  asm volatile("suld.b.2d.b32.zero {%0}, [%1, {%2, 1}];" : "=r"(loaded) : "l"(surface), "r"(4 * t));
  ROW(texel.x), ROW(gathered.x), ROW(gathered.z), ROW(__int_as_float(loaded));
}

__global__ void paint(cudaSurfaceObject_t surface) {
  int x = threadIdx.x, y = threadIdx.y;
  asm volatile("sust.b.2d.b32.zero [%0, {%1, %2}], {%3};" ::"l"(surface), "r"(4 * x), "r"(y),
               "r"(__float_as_int(x * x + 64 * y)));
}

int main() {
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaResourceDesc resource = {cudaResourceTypeArray};
  check(cudaMallocArray(&resource.res.array.array, &format, 4, 2,
                        cudaArraySurfaceLoadStore | cudaArrayTextureGather));
  cudaTextureDesc how = {};
  how.filterMode = cudaFilterModeLinear;
  cudaTextureObject_t texture;
  cudaSurfaceObject_t surface;
  check(cudaCreateTextureObject(&texture, &resource, &how, nullptr));
  check(cudaCreateSurfaceObject(&surface, &resource));
  Buffer<Row> rows(4);
  paint<<<1, dim3(6, 2)>>>(surface);
  images<<<1, 8>>>(rows.p, texture, surface);
  printRows(rows, 8);
}
