// For CUDA 12 and later, a program emulates textureReference and cudaUnbindTexture itself.
// RUN: %check-case
#include "four_ints.h"

struct textureReference {
  cudaTextureObject_t object;
};
inline cudaError_t cudaUnbindTexture(textureReference &r) {
  r.object = 0;
  return cudaSuccess;
}

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = t;
}

int main() {
  FourInts out;
  textureReference r;
  cudaUnbindTexture(r);
  k<<<1, 4>>>(out.d);
  out.print();
}
