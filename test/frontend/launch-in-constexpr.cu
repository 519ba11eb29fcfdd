// A `__host__ constexpr` member of a class template launches a kernel from the host.
// RUN: %cucc %s -o %t && %t | FileCheck %s
#include <cstdio>

template <class T> __global__ void show(T value) { printf("%d\n", value); }

template <class T> struct Sketch {
  T value;
  __host__ constexpr void launch() const { show<<<1, 1>>>(value); }
};

// CHECK: 3
int main() {
  Sketch<int>{3}.launch();
  cudaDeviceSynchronize();
}
