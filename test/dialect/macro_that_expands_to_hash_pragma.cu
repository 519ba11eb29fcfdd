// An object-like macro whose body is "#pragma unroll". nvcc preprocesses first and then reads the result as a directive.
// RUN: %check-case
#include <cstdio>

#ifdef __CUDA_ARCH__
#define FLATTEN #pragma unroll
#define KEEP_LOOP #pragma unroll 1
#else
#define FLATTEN
#define KEEP_LOOP
#endif

template <int N> __global__ void triangle() {
  int sum = 0;
  KEEP_LOOP
  for (int i = 0; i < N; ++i) {
    FLATTEN
    for (int j = 0; j < N; ++j)
      sum += j <= i;
  }
  printf("%d\n", sum);
}

int main() {
  triangle<4><<<1, 1>>>();
  cudaDeviceSynchronize();
}
