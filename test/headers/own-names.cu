// A program may define whatever NVIDIA's headers do not, and its own definition is then chosen.
// RUN: %cucc -arch=sm_80 -w %s -o %t && %t | FileCheck %s
// RUN: %cucc -arch=sm_80 -w --via-source -DSOURCE %s -o %t && %t | FileCheck %s
#include <stdio.h>

// <stdint.h> is not included. The source output's own headers do include it.
#ifndef SOURCE
const int SIZE_MAX = 1, INT32_MAX = 2;
enum { UINT8_MAX = 3 };
struct intmax_t {};
#endif

// What CUDA 12 and 13 removed
static inline cudaError_t cudaThreadSynchronize() { return cudaErrorUnknown; }
cudaError_t cudaMemAdvise(const void *, size_t, cudaMemoryAdvise, int) { return cudaErrorUnknown; }
inline cudaError_t cudaMemPrefetchAsync(const void *, size_t, int, cudaStream_t = nullptr) {
  return cudaErrorUnknown;
}
using surfaceReference = int;
struct textureReference;
cudaError_t cudaBindTexture(size_t *, const textureReference *, const void *,
                            const cudaChannelFormatDesc *, size_t) {
  return cudaErrorUnknown;
}
struct textureReference {
  int own;
};

#if __CUDA_ARCH__ >= 700
template <class T> __device__ T __shfl(T, int, int = 32) { return 1; }
static __device__ float __shfl_xor(float, int, int = 32) { return 2; }
#endif

// A template for other types is built on the toolkit's overloads, so they must win over it.
struct Pair {
  int first, second;
};
template <class T> __device__ T __ldg(const T *from) { return {__ldg(&from->first), 10}; }
template <class T> __device__ T __ldcg(const T *from) { return {__ldcg(&from->first), 20}; }
template <class T> __device__ void __stcs(T *to, T value) { __stcs(&to->first, value.second); }

// Prototypes that a header gives so that it need not include the toolkit's
extern "C" cudaError_t cudaMalloc(void **, size_t);
extern "C" const char *cudaGetErrorName(cudaError_t);
extern "C" __host__ cudaError_t cudaGetDevice(int *);
extern "C" __device__ cudaError_t cudaPeekAtLastError();

__location__(managed) Pair pair = {5, 6};

__global__ void use() {
  __stcs(&pair, Pair{0, 7});
  printf("%d %g %d %d\n", __shfl(9, 0), __shfl_xor(9.f, 0), __shfl_up(9, 0u), __ldg(&pair).second);
#ifdef __CUDA_ARCH__
  printf("%d %d\n", __ldcg(&pair).first, __iAtomicAdd(&pair.second, 1));
#endif
}

int main() {
  use<<<1, 1>>>();
  cudaDeviceSynchronize();
  // CHECK: 1 2 9 10
  // CHECK-NEXT: 7 6
  textureReference texture = {pair.second};
  printf("%d %d %d %d %d\n", cudaThreadSynchronize(),
         cudaMemAdvise(&pair, 4, cudaMemAdviseSetReadMostly, 0), cudaMemPrefetchAsync(&pair, 4, 0),
         cudaBindTexture(nullptr, &texture, nullptr, nullptr, 0), texture.own);
  // CHECK-NEXT: 999 999 999 999 7
  printf("%s\n", cudaGetErrorName(cudaPeekAtLastError()));
  // CHECK-NEXT: cudaSuccess
}
