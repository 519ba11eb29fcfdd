// Constants and pointer arithmetic that nvcc accepts and ISO C++ does not.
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

template <int Count> __host__ __device__ int countRows() {
  const int rows = ceil(Count / 4.0);
  return kSame<rows> + kSame<abs(-10)> + kSame<int(std::ceil(99.5f))>;
}

template <class Step> __host__ __device__ int skip(const void *start, Step step) {
  const void *end = start + step - 1;
  end += 10;
  return static_cast<const char *>(end) - static_cast<const char *>(start);
}

struct ForTheHost {
  ForTheHost() {}
  ~ForTheHost() {}
  int value;
};

__global__ void kernel(long long *out) {
  __shared__ ForTheHost cells[2];
  cells[1].value = countRows<9>();
  out[5] = out == false ? 0 : cells[1].value;
  out[6] = skip(out, 4);
  fill<4>(out, out);
  out[4] = reinterpret_cast<unsigned char>(out + 1);
}

int main() {
  Buffer<long long> out(7);
  kernel<<<1, 1>>>(out.p);
  // CHECK: out: -16 -12884901892 -2147483648 16 8 113 13
  show("out", out.get());
  // CHECK: host: 112 11 3
  show("host", std::vector<int>{countRows<8>(), skip("twelve bytes", 2), kSame<strlen("abc")>});
}
