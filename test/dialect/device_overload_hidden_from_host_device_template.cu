// A __host__ __device__ template is used by a kernel alone, and calls a name whose exact match is __device__.
// The host pass must not discard that match and then find the other overloads ambiguous.
// RUN: %check-case
#include <cstdio>

struct Tiny {
  float value;
  __host__ __device__ operator float() const { return value; }
  __host__ __device__ operator int() const { return value; }
};

__host__ __device__ float twice(float x) { return 2 * x; }
int twice(int x) { return 2 * x; }
__device__ Tiny twice(Tiny x) { return {2 * x.value}; }

template <class T> __host__ __device__ T fourfold(T x) { return twice(twice(x)); }

template <class T> __global__ void show(T x) { printf("%g\n", fourfold(x).value); }

int main() {
  show<<<1, 1>>>(Tiny{1.5f});
  cudaDeviceSynchronize();
}
