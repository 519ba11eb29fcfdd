// Minimum, maximum, comparisons and rounding with NaN, infinities, signed zeros and mixed types.
// RUN: %check-case
#include "rows.h"

#include <cmath>

__global__ void compare(Row *row, const float *left, const float *right) {
  float a = left[threadIdx.x], b = right[threadIdx.x];
  ROW(a);
  ROW(b);
  ROW(fminf(a, b));
  ROW(fmaxf(a, b));
  ROW(min(a, b));
  ROW(max(a, b));
  ROW(fmin(double(a), double(b)));
  ROW(max(a, double(b)));
  ROW(fminf(fmaxf(a, 0.25f), 1.0f));
  ROW(a < b);
  ROW(!(a >= b));
  ROW(a != b);
  ROW(a + b);
  ROW(a / b);
  ROW(fdimf(a, b));
  ROW(fmodf(a, b));
  ROW(copysignf(1, b));
  ROW(roundf(a));
  ROW(rintf(a));
  ROW(truncf(a));
  ROW(nextafterf(a, b));
  ROW(isfinite(a) != 0);
  int i = int(threadIdx.x) - 4;
  ROW(min(i, 2));
  ROW(min(i, 2u)); // Compared as unsigned.
  ROW(max(i * (1ll << 33), 5ll));
  ROW(max((long long)i, 1ull));
  ROW(abs(i * 0.75f)); // The float overload, not the int one.
  ROW(llabs(i * (1ll << 33)));
}

int main() {
  Buffer<float> a(std::vector<float>{NAN, 2.5f, NAN, 0.0f, -0.0f, INFINITY, -0.5f, 0.49999997f});
  Buffer<float> b(std::vector<float>{1.0f, NAN, NAN, -0.0f, 0.0f, -INFINITY, 0.0f, INFINITY});
  Buffer<Row> rows(32);
  compare<<<1, 8>>>(rows.p, a.p, b.p);
  printRows(rows, 8);
}
