// A program may define what NVIDIA's toolkit lacks for an older architecture or a host compiler.
// RUN: %cucc -arch=sm_75 %s -o %t && %t | FileCheck %s
// RUN: g++ -x c++ -I%prefix/include %s -L%prefix/lib64 -lcudart -Wl,-rpath,%prefix/lib64 -o %t
// RUN: %t | FileCheck %s --check-prefix=HOST
#define T float
#include <cuda_bf16.h>
#include <stdio.h>

#ifdef __CUDACC__
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 800
static __device__ int __reduce_add_sync(unsigned, int) { return 1; }
static __device__ __nv_bfloat16 __hfma(__nv_bfloat16, __nv_bfloat16, __nv_bfloat16) { return 2; }
#endif

__global__ void use(__nv_bfloat16 x) {
  printf("%d %g\n", __reduce_add_sync(1, 9), float(__hfma(x, x, x)));
}

int main() {
  use<<<1, 1>>>(3);
  cudaDeviceSynchronize();
  // CHECK: 1 2
}
#else
static __half hsqrt(__half) { return 1; }
static __half __hfma(__half, __half, __half) { return 2; }

int main() {
  const __half x = 9;
  // The header brings the runtime API along.
  printf("%g %g %s\n", float(hsqrt(x)), float(__hfma(x, x, x)), cudaGetErrorName(cudaSuccess));
  // HOST: 1 2 cudaSuccess
}
#endif
