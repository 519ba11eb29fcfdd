// By default an optimised build fuses a multiply and an add, across statements and inlined calls.
// The _rn intrinsics are never fused. Each line prints the rounding error that fusing keeps.
// NATIVE-ONLY: a C++ compiler fuses within an expression at most
// RUN: %check-case
#include "rows.h"

__device__ inline float product(float a, float b) { return a * b; }

__global__ void contract(Row *row, const float *f, const double *d) {
  // Every expression has operands of its own, so that no product is shared between two of them.
  const volatile float &a = f[threadIdx.x], &c = f[3 + threadIdx.x];
  const volatile double &x = d[threadIdx.x], &z = d[3 + threadIdx.x];
  ROW(a * a - c);
  ROW(c - a * a);
  ROW(-c + a * a);
  float earlier = a * a;
  ROW(earlier - c);
  ROW(product(a, a) - c);
  ROW(fmaf(a, a, -c));
  ROW(__fmaf_rn(a, a, -c));
  ROW(__fmul_rn(a, a) - c);
  ROW(__fadd_rn(a * a, -c));
  ROW(x * x - z);
  ROW(fma(x, x, -z));
  ROW(__dmul_rn(x, x) - z);
  ROW(__dsub_rn(x * x, z));
  ROW((a + 1e8f) - 1e8f); // Nothing is reassociated.
}

int main() {
  // Three numbers and their rounded squares.
  std::vector<float> f = {1.0001f, 3.3f, 1000.7f};
  std::vector<double> d = {1.0001, 3.3, 1000.7};
  for (int i = 0; i < 3; ++i)
    f.push_back(f[i] * f[i]), d.push_back(d[i] * d[i]);
  Buffer<float> floats(f);
  Buffer<double> doubles(d);
  Buffer<Row> rows(16);
  contract<<<1, 3>>>(rows.p, floats.p, doubles.p);
  printRows(rows, 3);
}
