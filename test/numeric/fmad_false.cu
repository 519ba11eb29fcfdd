// With -fmad=false only an explicit fma is fused, so sums of products match plain IEEE arithmetic.
// RUN: %check-case -fmad=false
#include "rows.h"

__global__ void separate(Row *row, const float *f, const double *d) {
  float a = f[threadIdx.x], c = f[3 + threadIdx.x];
  double x = d[threadIdx.x], z = d[3 + threadIdx.x];
  ROW(a * a - c);
  ROW(c - a * a);
  ROW(fmaf(a, a, -c));
  ROW(x * x - z);
  ROW(fma(x, x, -z));
  float horner = 0, fused = 0;
  double dot = 0;
  for (int i = 1; i <= 200; ++i) {
    horner = horner * (1 / a) + c / i;
    fused = fmaf(fused, 1 / a, c / i);
    dot += (x / i) * (z - i);
  }
  ROW(horner);
  ROW(fused);
  ROW(dot);
  ROW(sqrtf(a * a + c * c)); // Division and square root are correctly rounded by default.
  ROW(x / z + sqrt(x) * z);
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
  separate<<<1, 3>>>(rows.p, floats.p, doubles.p);
  printRows(rows, 3);
}
