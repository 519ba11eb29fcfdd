// Run-time shifts by the width or more clamp instead of wrapping; division by zero does not trap.
// RUN: %check-case
#include "rows.h"

#include <climits>

__global__ void shifts(Row *row, const unsigned *counts, unsigned u, unsigned long long wide) {
  unsigned n = counts[threadIdx.x];
  ROW(int(n));
  ROW(u << n);
  ROW(u >> n);
  ROW(int(u) >> n);
  ROW(wide << n);
  ROW(wide >> n);
  ROW((long long)wide >> n);
  ROW((1u << n) - 1); // The usual way to make a mask of n lanes, for n up to 32.
  ROW(0xffffffffu >> n);
}

__global__ void divide(Row *row, const int *a, const int *b) {
  int x = a[threadIdx.x], y = b[threadIdx.x];
  ROW(x / y);
  ROW(x % y);
  ROW(unsigned(x) / unsigned(y));
  ROW(x * (1ll << 31) / y);
  ROW(x * (1ll << 31) % y);
  ROW(x / 8);
  ROW(x % 7);
}

// Lanes 0 and 1 get unspecified results. Their neighbours must be right.
__global__ void survive(const int *a, const int *b, long long *unspecified, int *out) {
  int t = threadIdx.x, x = a[t], y = b[t];
  long long wide = x * (1ll << 32);
  long long r =
      (long long)(x / y) + x % y + unsigned(x) / unsigned(y) + (wide / y >> 32) + wide % y;
  if (t < 2)
    unspecified[t] = r;
  out[t] = t < 2 ? 1 : int(r);
}

int main() {
  Buffer<unsigned> counts(std::vector<unsigned>{0, 1, 31, 32, 33, 63, 64, 65, 256});
  Buffer<int> a(std::vector<int>{7, -7, 7, -7, INT_MIN, INT_MAX, 16777217, -1, 0});
  Buffer<int> b(std::vector<int>{2, 2, -2, -2, 3, INT_MIN, 1, INT_MAX, -5});
  Buffer<Row> rows(20);
  shifts<<<1, 9>>>(rows.p, counts.p, 0x80000003u, 0x8000000000000003ull);
  divide<<<1, 9>>>(rows.p + 10, a.p, b.p);
  printRows(rows, 9);
  Buffer<int> c(std::vector<int>{5, INT_MIN, 100, -9}), d(std::vector<int>{0, -1, 7, 4}), out(4);
  Buffer<long long> unspecified(2);
  survive<<<1, 4>>>(c.p, d.p, unspecified.p, out.p);
  show("survived division by zero and INT_MIN / -1", out.get());
}
