// An overload exists only under __CUDA_ARCH__, and a kernel template uses it without a guard, directly and from a lambda.
// nvcc does not check the bodies of device code in its host pass.
// RUN: %check-case
// NO-SOURCE: no matching function for call to 'weigh'
#include <cstdio>

struct Pair {
  int a, b;
};

template <int N> __device__ int weigh(const float *p) { return N * *p; }
#ifdef __CUDA_ARCH__
template <int N> __device__ int weigh(const Pair *p) { return N * (p->a + p->b); }
#endif

template <class T> __global__ void show(T item) {
  auto scaled = [&](int by) { return by * weigh<2>(&item); };
  printf("%d %d\n", weigh<1>(&item), scaled(10));
}

int main() {
  show<<<1, 1>>>(Pair{3, 4});
  cudaDeviceSynchronize();
}
