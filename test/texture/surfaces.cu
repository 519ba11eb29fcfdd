// Surfaces: x counts bytes, boundary modes, and a texture that sees what a surface wrote.
// RUN: %check-case
#include "case.h"

__global__ void write(cudaSurfaceObject_t s) {
  int x = threadIdx.x, y = threadIdx.y; // The block is larger than the surface.
  surf2Dwrite(1 + x + 10 * y, s, x * sizeof(int), y, cudaBoundaryModeZero);
}
__global__ void update(cudaSurfaceObject_t s) {
  int v;
  surf2Dread(&v, s, threadIdx.x * sizeof(int), 1);
  surf2Dwrite(-v, s, threadIdx.x * sizeof(int), 1);
}
__global__ void read(cudaSurfaceObject_t s, cudaTextureObject_t t, int *zero, int *clamp,
                     int *texel) {
  int i = threadIdx.x;
  zero[i] = surf2Dread<int>(s, (i - 2) * 4, 2, cudaBoundaryModeZero);
  clamp[i] = surf2Dread<int>(s, (i - 2) * 4, i - 3, cudaBoundaryModeClamp);
  texel[i] = tex2D<int>(t, i % 5, i / 5);
}

__global__ void write_volume(cudaSurfaceObject_t s) {
  surf3Dwrite(make_uchar4(threadIdx.x, threadIdx.y, threadIdx.z, 200), s, threadIdx.x * 4,
              threadIdx.y, threadIdx.z);
}
__global__ void read_volume(cudaSurfaceObject_t s, int *out) {
  int i = threadIdx.x;
  uchar4 v = surf3Dread<uchar4>(s, i % 3 * 4, i % 2, i % 4);
  out[i] = v.w * 1000 + v.z * 100 + v.y * 10 + v.x;
}

int main() {
  cudaChannelFormatDesc ints = cudaCreateChannelDesc<int>(),
                        bytes = cudaCreateChannelDesc<uchar4>();
  cudaResourceDesc plane = {cudaResourceTypeArray}, volume = plane;
  check(cudaMallocArray(&plane.res.array.array, &ints, 5, 3, cudaArraySurfaceLoadStore));
  check(cudaMalloc3DArray(&volume.res.array.array, &bytes, {3, 2, 4}, cudaArraySurfaceLoadStore));
  cudaSurfaceObject_t flat, deep;
  cudaTextureObject_t texture;
  cudaTextureDesc how = {};
  check(cudaCreateSurfaceObject(&flat, &plane));
  check(cudaCreateSurfaceObject(&deep, &volume));
  check(cudaCreateTextureObject(&texture, &plane, &how, nullptr));
  Buffer<int> zero(10), clamp(10), texel(10), out(12);
  write<<<1, dim3(8, 4)>>>(flat);
  update<<<1, 5>>>(flat);
  read<<<1, 10>>>(flat, texture, zero.p, clamp.p, texel.p);
  std::vector<int> copy(15);
  check(cudaMemcpy2DFromArray(copy.data(), 20, plane.res.array.array, 0, 0, 20, 3,
                              cudaMemcpyDeviceToHost));
  show("array", copy);
  show("zero mode", zero.get());
  show("clamp mode", clamp.get());
  show("as a texture", texel.get());
  write_volume<<<1, dim3(3, 2, 4)>>>(deep);
  read_volume<<<1, 12>>>(deep, out.p);
  show("3D uchar4", out.get());
}
