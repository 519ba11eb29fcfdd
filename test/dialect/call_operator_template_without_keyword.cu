// Device code calls "object.operator()<argument>(...)" on a dependent member with no "template" keyword.
// RUN: %cucc %s -o %t && %t | diff - %S/call_operator_template_without_keyword.expected
#include <cstdio>

enum class Sign { plus, minus };

template <class T> struct Combine {
  template <Sign S> __device__ T operator()(T a, T b) const {
    return S == Sign::plus ? a + b : a - b;
  }
};

template <class T> struct Holder {
  Combine<T> combine;
  __device__ T difference(T a, T b) const { return this->combine.operator()<Sign::minus>(a, b); }
};

__global__ void show() { printf("%d\n", Holder<int>().difference(9, 2)); }

int main() {
  show<<<1, 1>>>();
  cudaDeviceSynchronize();
}
