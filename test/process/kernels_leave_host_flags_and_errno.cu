// A kernel's division by zero and domain error leave the host's exception flags clear.
// RUN: %check-case
#include <cstdio>
#include <fenv.h>
__global__ void k(double *o, double zero) { o[threadIdx.x] = 1 / zero + log(zero - 1) + j0(zero); }

int main() {
  double *o;
  cudaMalloc(&o, 32);
  k<<<1, 4>>>(o, 1);
  cudaDeviceSynchronize();
  feclearexcept(FE_ALL_EXCEPT);
  k<<<1, 4>>>(o, 0);
  cudaDeviceSynchronize();
  printf("flags %d\n", fetestexcept(FE_DIVBYZERO | FE_INVALID));
}
