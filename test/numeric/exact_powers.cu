// Programs truncate powers, roots and logarithms to integers, and get pi from an arctangent. So
// those results must be exact, or correctly rounded.
// RUN: %cucc %s -o %t && %on-each-engine %t | FileCheck %s
// CHECK: float: 0 inexact of {{[1-9][0-9]+}}
// CHECK: double: 0 inexact of {{[1-9][0-9]+}}
#include "case.h"

#include <cmath>

template <class T> __global__ void check(int *counts) {
  const auto expect = [&](T got, T want) {
    atomicAdd(&counts[0], got != want);
    atomicAdd(&counts[1], 1);
  };
  const T base = threadIdx.x + 2, limit = sizeof(T) == 4 ? 0x1p24 : 0x1p53;
  for (T power = base, n = 1; power < limit; power *= base, ++n) {
    expect(pow(base, n), power);
    expect(pow(base * base, n / 2), power);
    expect(fabs(pow(-base, n)), power);
    if (base == 2) {
      expect(pow(base, -n), 1 / power);
      expect(exp2(n), power);
      expect(log2(power), n);
    } else if (base == 10) {
      expect(exp10(n), power);
      expect(log10(power), n);
    }
  }
  expect(cbrt(base * base * base), base);
  expect(hypot(3 * base, 4 * base), 5 * base);
  const T one = base / base, pi = T(M_PI);
  expect(4 * atan(one), pi);
  expect(4 * atan2(base, base), pi);
  expect(acos(-one), pi);
  expect(2 * asin(one), pi);
  expect(normcdf(one - 1), T(0.5));
}

template <class T> static void report(const char *name) {
  Buffer<int> counts(std::vector<int>(2));
  check<T><<<1, 128>>>(counts.p);
  printf("%s: %d inexact of %d\n", name, counts.get()[0], counts.get()[1]);
}

int main() {
  report<float>("float");
  report<double>("double");
}
