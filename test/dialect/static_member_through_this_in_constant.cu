// A static constexpr member named through "this->" is used where a constant is needed, in host and device code.
// RUN: %check-case
#include <cstdio>

template <class T> struct Width {
  static constexpr bool wide = sizeof(T) > 4;
  __host__ __device__ int bits() const {
    if constexpr (this->wide)
      return 64;
    else
      return 32;
  }
};

__global__ void show() { printf("%d\n", Width<double>().bits()); }

int main() {
  printf("%d\n", Width<float>().bits());
  show<<<1, 1>>>();
  cudaDeviceSynchronize();
}
