// With g++ as the host compiler, __clang__ is not defined. Portable headers take it to mean Clang's own CUDA mode,
// with other built-ins and types.
// RUN: %cucc %s -o %t && %t | diff - %S/clang_macro_with_gcc_host.expected
#include <cstdio>

__global__ void which() {
#ifdef __clang__
  printf("clang\n");
#else
  printf("nvcc\n");
#endif
}

int main() {
#ifdef __clang__
  printf("clang\n");
#else
  printf("gcc\n");
#endif
  which<<<1, 1>>>();
  cudaDeviceSynchronize();
}
