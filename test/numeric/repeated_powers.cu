// A kernel that repeats pow shares its code, and gives the same bits as one that inlines it.
// RUN: %cucc %s -o %t && %on-each-engine %t | FileCheck %s
// RUN: %cucc -ftz=true %s -o %t && %on-each-engine %t | FileCheck %s
// CHECK: float: 0 differ
// CHECK: double: 0 differ
#include "case.h"

#include <cmath>
#include <cstring>

constexpr int kPowers = 20, kThreads = 32;

template <int kUnrolled, class T> __global__ void powers(const T *values, T *out) {
#pragma unroll kUnrolled
  for (int i = 0; i < kPowers; ++i) {
    T power = pow(values[threadIdx.x % kPowers], values[(threadIdx.x + i) % kPowers]);
    out[i * kThreads + threadIdx.x] = power == power ? power : 77;
  }
}

template <class T> static void compare(const char *name) {
  Buffer<T> values(std::vector<T>{0,    -0.0, 1,    -1,       2,         -3,   0.5,
                                  -1.5, 7,    8,    0.25,     1.7,       -2.3, 0.9,
                                  63.1, -101, 1e30, INFINITY, -INFINITY, NAN});
  Buffer<T> shared(kPowers * kThreads), inlined(kPowers * kThreads);
  powers<kPowers><<<1, kThreads>>>(values.p, shared.p);
  powers<1><<<1, kThreads>>>(values.p, inlined.p);
  const std::vector<T> a = shared.get(), b = inlined.get();
  int differ = 0;
  for (size_t i = 0; i < a.size(); ++i)
    differ += memcmp(&a[i], &b[i], sizeof(T)) != 0;
  printf("%s: %d differ\n", name, differ);
}

int main() {
  compare<float>("float");
  compare<double>("double");
}
