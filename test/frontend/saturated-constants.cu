// A floating-point constant that is out of an integer's range saturates, on both sides.
// RUN: %cucc -w %s -o %t && %on-each-engine %t | FileCheck %s --match-full-lines
#include <cmath>
#include <cstdio>

#define FAR 1e10

template <class T> __host__ __device__ T farthest() { return INFINITY; }
__host__ __device__ long long widen(int x) { return x; }

struct Path {
  int length = FAR;
};

__host__ __device__ void show() {
  int best = INFINITY, worst = -INFINITY;
  const float huge = 3e10f;
  printf("%d %d %d %d %lld\n", best, worst, (int)huge, Path().length, widen(FAR));
  printf("%u %u %d %u %lld\n", (unsigned)-1.0f, static_cast<unsigned>(FAR), farthest<int>(),
         farthest<unsigned>(), farthest<long long>());
}

// nvcc leaves these conversions to the GPU, so a constant must give what a variable does.
#define AGREES(Type, number) ((Type)(number) == (Type)((number) * one))

__global__ void kernel(float one) {
  show();
  printf("agrees %d %d %d %d %d %d\n", AGREES(unsigned char, 300.f), AGREES(short, -1e6f),
         AGREES(signed char, FAR), AGREES(int, NAN), AGREES(long long, NAN),
         AGREES(int, (double)NAN));
  printf("leading zeros %d %d\n", __builtin_clz(0), __builtin_clzll(0));
}

int global = FAR;

int main() {
  // CHECK: 2147483647 255 -32768 127 0
  printf("%d %d %d %d %lld\n", global, (unsigned char)300.f, (short)-1e6f, (signed char)FAR,
         (long long)NAN);
  // CHECK-NEXT: 2147483647 -2147483648 2147483647 2147483647 2147483647
  // CHECK-NEXT: 0 4294967295 2147483647 4294967295 9223372036854775807
  show();
  // CHECK-NEXT: 2147483647 -2147483648 2147483647 2147483647 2147483647
  // CHECK-NEXT: 0 4294967295 2147483647 4294967295 9223372036854775807
  // CHECK-NEXT: agrees 1 1 1 1 1 1
  // CHECK-NEXT: leading zeros 32 64
  kernel<<<1, 1>>>(1);
  cudaDeviceSynchronize();
}
