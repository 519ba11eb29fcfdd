// --use_fast_math flushes float denormals, but not double ones or the host's; NaN and inf remain.
// RUN: %check-case --use_fast_math
#include "rows.h"

#include <cmath>

__global__ void flushed(Row *row, const float *in, const float *odd, float half, double small) {
  float x = in[threadIdx.x], y = odd[threadIdx.x];
  ROW(x); // A copy keeps its bits.
  ROW(x + x);
  ROW(x * half);
  ROW(x * 0x1p100f);
  ROW(fmaf(x, half, x));
  ROW(x == 0);
  ROW(ceilf(x));
  ROW(small * (threadIdx.x + 1));
  ROW(small + small > 0);
  ROW(y);
  ROW(isnan(y) != 0);
  ROW(isinf(y) != 0);
  ROW(y != y);
  ROW(y * 0.0f);
  ROW(y - y);
  ROW((half + 1e8f) - 1e8f); // Nothing is reassociated.
  ROW(fminf(y, half));
  ROW(expf(-fabsf(y) * 1000));
  ROW(fabsf(sinf(half) - 0.47942554f) < 1e-6f);
  ROW(fabsf(logf(half) + 0.69314718f) < 1e-6f);
  ROW(powf(-4 * half, 4 * half)); // It becomes __powf, which is exp2(y * log2(x)).
}

int main() {
  Buffer<float> in(std::vector<float>{0x1p-149f, -0x1.8p-140f, 0x1p-127f, 0x1p-126f});
  Buffer<float> odd(std::vector<float>{NAN, INFINITY, -INFINITY, -3});
  Buffer<Row> rows(24);
  flushed<<<1, 4>>>(rows.p, in.p, odd.p, 0.5f, 0x1p-1040);
  printRows(rows, 4);
  volatile float on_host = 0x1p-140f;
  printf("host: %g\n", on_host * 0.5f);
}
