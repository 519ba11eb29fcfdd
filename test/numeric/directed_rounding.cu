// Arithmetic and conversions in all four rounding modes, including overflow and underflow.
// RUN: %check-case
#include "rows.h"

#include <cfloat>

// Threads 0-3 apply the modes rn, rz, ru and rd.
#define MODES(f, ...)                                                                              \
  (mode == 0   ? f##_rn(__VA_ARGS__)                                                               \
   : mode == 1 ? f##_rz(__VA_ARGS__)                                                               \
   : mode == 2 ? f##_ru(__VA_ARGS__)                                                               \
               : f##_rd(__VA_ARGS__))

__global__ void rounding(Row *row, float one, double unit, int big, long long huge) {
  int mode = threadIdx.x;
  ROW(MODES(__fadd, one, 1e-10f));
  ROW(MODES(__fadd, -one, -0x1.8p-24f));
  ROW(MODES(__fsub, one, one));
  ROW(MODES(__fadd, one * FLT_MAX, FLT_MAX));
  ROW(MODES(__fmul, one * 1.1f, -1.1f));
  ROW(MODES(__fmul, one * 1e-30f, 1e-30f));
  ROW(MODES(__fmaf, one * 1.1f, 1.1f, 1e-20f));
  ROW(MODES(__fmaf, one, one, -1e-30f));
  ROW(MODES(__fdiv, one, 3.0f));
  ROW(MODES(__fdiv, one, 4.0f));
  ROW(MODES(__frcp, one * -7));
  ROW(MODES(__fsqrt, one * 2));
  ROW(MODES(__dadd, unit, 1e-300));
  ROW(MODES(__dsub, -unit, 1e-300));
  ROW(MODES(__dmul, unit * 1.1, 1.1));
  ROW(MODES(__dmul, unit * DBL_MAX, -2.0));
  ROW(MODES(__dmul, unit * 1e-200, -1e-200));
  ROW(MODES(__fma, unit, unit, -1e-300));
  ROW(MODES(__ddiv, unit, 10.0));
  ROW(MODES(__drcp, unit * 3));
  ROW(MODES(__dsqrt, unit * 2));
  ROW(MODES(__double2float, unit * 0.1));
  ROW(MODES(__double2float, unit * 1e300));
  ROW(MODES(__int2float, big));
  ROW(MODES(__uint2float, unsigned(big)));
  ROW(MODES(__ll2float, huge));
  ROW(MODES(__ll2double, huge));
  ROW(MODES(__ull2double, (unsigned long long)huge));
  ROW(one / 3); // No mode lingers.
}

int main() {
  Buffer<Row> rows(32);
  rounding<<<1, 4>>>(rows.p, 1.0f, 1.0, -16777219, -(1ll << 60) - 1);
  printf("columns: rn rz ru rd\n");
  printRows(rows, 4);
}
