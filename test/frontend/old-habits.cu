// More that nvcc accepts and ISO C++ does not.
// RUN: %cucc -DReal=float -DInteger=1 -Dpredicate=2 %s -o %t && %t | FileCheck %s
#include "case.h"

// clang-format off
typedef unsigned long long uint64_t;

struct Incomplete;
template <class T> int neverInstantiated(Incomplete *p) { return p->member; }

template <class T> __host__ __device__ T brokenOnDevice(T x) {
#ifdef __CUDA_ARCH__
  using ::undeclared;
#endif
  return x;
}

template <class T> struct Fixed {
  const int size;
  void operator=(const Fixed &other) { size = other.size; }
};

__device__ int first(const __constant__ int *cells) { return cells[0]; }

struct Adder {
  __device__ static int sum(int a, int b) {
    asm("add.s32 %0, %1, %2;" : "=r"(a) : "r"(a) "r"(b));
    return a;
  }
};

__global__ void kernel(int *out) {
  switch (first(out)) {
  case 0:
    int size = Adder::sum(blockDim.y, blockDim.y) * gridDim.x / 2;
    asm("{ .reg .s32 %t; add.s32 %t, %1, %2; mov.s32 %0, %t; }" : "=r"(out[1]) : "r"(size) "r"(0));
    break;
  case 1:
    out[1] = -1;
  }
}

main() {
  Buffer<int> out(2);
#pragma unroll NOT_DECLARED
  for (typeof(out.n) i = 0; i < 2; ++i)
    kernel<<<{2, 1}, {1, 3}>>
        >(out.p);
  // CHECK: out: 0 6
  show("out", out.get());
}
