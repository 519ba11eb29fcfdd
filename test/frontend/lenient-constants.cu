// Device code may shift a negative constant, and reinterpret a pointer as a narrow integer.
// RUN: %cucc -w %s -o %t && %t | FileCheck %s
// RUN: %cucc -w --via-source %s -o %t && %t | FileCheck %s
#include "case.h"

template <long long N> constexpr long long kSame = N;

template <int Bits, class T> __device__ void fill(T *pointer, long long *out) {
  constexpr int kMask = ~0 << Bits;
  out[0] = kMask;
  out[1] = kSame<(-1 << 2)> + kSame<(-3LL << 32)>;
  out[2] = kSame<(3 << 31)>;
  out[3] = reinterpret_cast<int>(pointer + 2) - reinterpret_cast<int>(pointer);
}

__global__ void kernel(long long *out) {
  fill<4>(out, out);
  out[4] = reinterpret_cast<unsigned char>(out + 1);
}

int main() {
  Buffer<long long> out(5);
  kernel<<<1, 1>>>(out.p);
  // CHECK: out: -16 -12884901892 -2147483648 16 8
  show("out", out.get());
}
