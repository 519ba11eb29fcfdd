// The texture and surface references of CUDA 11: rebinding, state set after binding, and arrays.
// RUN: %cucc %s -o %t && %on-each-engine %t | FileCheck %s
// CHECK: first: 10 20 30 40
// CHECK-NEXT: rebound with a size: 30 40 0 0
// CHECK-NEXT: point: 0 0 255 255
// CHECK-NEXT: linear: 0 64 191 255
// CHECK-NEXT: after a surface write: 255 255 255 255
#include "case.h"

texture<int> numbers;
texture<unsigned char, 2, cudaReadModeNormalizedFloat> image;
surface<void, 2> canvas;

__global__ void fetch(int *out) { out[threadIdx.x] = tex1Dfetch(numbers, threadIdx.x); }
__global__ void sample(int *out) {
  out[threadIdx.x] = __float2int_rn(255 * tex2D(image, 0.25f + threadIdx.x * 0.5f, 0.5f));
}
__global__ void paint() { surf2Dwrite((unsigned char)255, canvas, 0, 0); }

int main() {
  Buffer<int> in(std::vector<int>{10, 20, 30, 40}), first(4), out(4);
  check(cudaBindTexture(nullptr, numbers, in.p));
  fetch<<<1, 4>>>(first.p);
  check(cudaBindTexture(nullptr, numbers, in.p + 2, 2 * sizeof(int)));
  fetch<<<1, 4>>>(out.p);
  show("first", first.get());
  show("rebound with a size", out.get());
  check(cudaUnbindTexture(numbers));

  const unsigned char texels[] = {0, 255};
  cudaArray_t array;
  check(cudaMallocArray(&array, &image.channelDesc, 2, 1, cudaArraySurfaceLoadStore));
  check(cudaMemcpy2DToArray(array, 0, 0, texels, 2, 2, 1, cudaMemcpyHostToDevice));
  check(cudaBindTextureToArray(image, array));
  sample<<<1, 4>>>(out.p);
  show("point", out.get());
  image.filterMode = cudaFilterModeLinear;
  sample<<<1, 4>>>(out.p);
  show("linear", out.get());
  check(cudaBindSurfaceToArray(canvas, array));
  paint<<<1, 1>>>();
  sample<<<1, 4>>>(out.p);
  show("after a surface write", out.get());
}
