// Checks a math function against its ULP bound over a range, and prints its special values.
#pragma once

#include "case.h"

#include <cmath>

template <class Real, class F> __global__ void map(Real *v, F f) {
  v[threadIdx.x] = f(v[threadIdx.x]);
}

template <class Real, class F, class R>
void checkUlps(const char *name, int bound, Real low, Real high, F f, R reference) {
  std::vector<Real> x = {0.0, -0.0, INFINITY, -INFINITY, NAN};
  for (int i = 0; i < 500; ++i)
    x.push_back(low + (double(high) - low) * ((i + 0.37) / 500));
  Buffer<Real> device(x);
  map<<<1, x.size()>>>(device.p, f);
  std::vector<Real> y = device.get();
  int outside = 0;
  for (size_t i = 5; i < x.size(); ++i) {
    Real want = reference((long double)x[i]); // The bounds count from the rounded result.
    Real ulp = std::nextafter(std::abs(want), Real(INFINITY)) - std::abs(want);
    outside += !(y[i] == want || std::abs(y[i] - want) <= bound * ulp);
  }
  printf("%s: %d outside %d ulp; at 0 -0 inf -inf nan:", name, outside, bound);
  for (int i = 0; i < 5; ++i)
    y[i] != y[i] ? printf(" nan") : printf(" %.*g", sizeof(Real) == 4 ? 5 : 12, y[i]);
  printf("\n");
}

/// `call` and `reference` are expressions in x. The test names its type `Real`.
#define TEST(call, bound, low, high, reference)                                                    \
  checkUlps<Real>(                                                                                 \
      #call, bound, low, high, [] __device__(Real x) { return call; },                             \
      [](long double x) { return reference; })
