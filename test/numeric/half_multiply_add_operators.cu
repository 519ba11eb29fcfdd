// a * b + c on __half, with values that show whether the product was rounded.
// RUN: %check-case
// NATIVE-ONLY: the source output does not fuse 16-bit reals
#include "case.h"

#include <cuda_fp16.h>

__global__ void multiply_add(__half *v) { v[3] = v[0] * v[1] + v[2]; }

int main() {
  Buffer<__half> v(std::vector<__half>{1.0009765625f, 1.0009765625f, -1.001953125f, 0});
  multiply_add<<<1, 1>>>(v.p);
  const char *status = cudaGetErrorName(cudaDeviceSynchronize());
  printf("%s: %g\n", status, float(v.get()[3]));
}
