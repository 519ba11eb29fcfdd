// A constructor inherited with "using" keeps the execution spaces of the base's, also when it is a constexpr template.
// RUN: %cucc %s -o %t
// RUN: %t | diff - %S/inherited_constexpr_constructor_in_device_code.expected
#include <cstdio>

template <class T> struct Base {
  T first, second;
  template <class U> __host__ __device__ constexpr Base(U &&a, U &&b) : first(a), second(b) {}
};

template <class T> struct Derived : Base<T> {
  using Base<T>::Base;
};

template <class T> __device__ Derived<T> make(T a) { return {a + 1, a + 2}; }

__global__ void show(int a) { printf("%d\n", make(a).second); }

int main() {
  show<<<1, 1>>>(5);
  cudaDeviceSynchronize();
}
