// Float to integer conversion saturates; what NaN gives depends on the source and target widths.
// RUN: %check-case
#include "rows.h"

#include <cmath>

__global__ void from_float(Row *row, const float *in) {
  float x = in[threadIdx.x];
  ROW(x);
  ROW((int)x);
  ROW((unsigned)x);
  ROW((long long)x);
  ROW((unsigned long long)x);
  ROW((bool)x);
  ROW(__float2int_rn(x));
  ROW(__float2int_rd(x));
  ROW(__float2int_ru(x));
  ROW(__float2int_rz(x));
  ROW(__float2uint_rn(x));
  ROW(__float2uint_ru(x));
  ROW(__float2ll_rn(x));
  ROW(__float2ull_rd(x));
  ROW((int)floorf(x));
  ROW((int)roundf(x));
  ROW(__saturatef(x));
}

__global__ void from_double(Row *row, const double *in) {
  double d = in[threadIdx.x];
  ROW(d);
  ROW((int)d);
  ROW((unsigned)d);
  ROW((long long)d);
  ROW((unsigned long long)d);
  ROW(__double2int_rn(d));
  ROW(__double2int_ru(d));
  ROW(__double2uint_rd(d));
  ROW(__double2ll_rn(d));
  ROW(__double2ull_ru(d));
}

int main() {
  Buffer<float> f(std::vector<float>{0.5f, 2.5f, -1.5f, 0x1p31f, -3e9f, 0x1p32f, 1e19f, 1e30f,
                                     INFINITY, -INFINITY, NAN});
  Buffer<double> d(std::vector<double>{-0.5, 3.5, 2147483647.5, -2147483648.5, 4294967295.5, 0x1p63,
                                       -1e19, 0x1p64, INFINITY, -INFINITY, NAN});
  Buffer<Row> rows(30);
  from_float<<<1, 11>>>(rows.p, f.p);
  from_double<<<1, 11>>>(rows.p + 20, d.p);
  printRows(rows, 11);
}
