// A shift of constants by the type's width or more shifts every bit out.
// RUN: %cucc -w %s -o %t
// RUN: %on-each-engine %t | FileCheck %s
// RUN: %cucc -w --via-source %s -o %t.source
// RUN: %t.source | FileCheck %s
#include <cstdio>

template <int Bits> __device__ unsigned low(unsigned x) { return x & ((1u << Bits) - 1); }
template <class T> __device__ T all() { return (1u << 32) - 1; }

__global__ void shifts(unsigned x) {
  // CHECK: 12345 45 ffffffff ffffffff
  printf("%x %x %x %x\n", low<32>(x), low<8>(x), (1u << 32) - 1, all<unsigned>());
  // CHECK-NEXT: 0 -1 0
  printf("%d %d %lld\n", 37 >> 33, -37 >> 40, 1LL << 64);
}

int main() {
  shifts<<<1, 1>>>(0x12345);
  return cudaDeviceSynchronize();
}
