// Code from g++ finds kernels and templates under the names that it gives them.
// RUN: cucc -c %s -o %t.o
// RUN: g++ -DCALLER -x c++ %s -x none %t.o -I%prefix/include -L%prefix/lib64 -lcudart -o %t
// RUN: %t | FileCheck %s
// CHECK: 7 42
#include <cstdio>
#include <cuda_runtime.h>
#include <type_traits>

namespace ns2 {
template <class T> __global__ void store(T *out, T value);
}
template <class T, std::enable_if_t<std::is_integral<T>::value, int> = 0> T twice(T x);

#ifdef CALLER
int main() {
  int *cell, value = 7;
  cudaMallocManaged(&cell, sizeof *cell);
  void *arguments[] = {&cell, &value};
  cudaLaunchKernel((const void *)ns2::store<int>, 1, 1, arguments, 0, nullptr);
  cudaDeviceSynchronize();
  printf("%d %d\n", *cell, twice(21));
}
#else
template <class T> __global__ void ns2::store(T *out, T value) { *out = value; }
template __global__ void ns2::store(int *, int);
template <class T, std::enable_if_t<std::is_integral<T>::value, int>> T twice(T x) { return 2 * x; }
template int twice(int);
#endif
