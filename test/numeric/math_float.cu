// Single-precision library functions stay within their documented ULP bounds; special values.
// RUN: %check-case --extended-lambda
#include "ulp.h"

using Real = float;

int main() {
  TEST(sqrtf(x), 0, 0, 1e6, sqrtl(x));
  TEST(rsqrtf(x), 2, 0, 1e6, 1 / sqrtl(x));
  TEST(cbrtf(x), 1, -1e6, 1e6, cbrtl(x));
  TEST(expf(x), 2, -100, 90, expl(x));
  TEST(exp2f(x), 2, -140, 130, exp2l(x));
  TEST(exp10f(x), 2, -37, 38, powl(10, x));
  TEST(expm1f(x), 1, -0.01, 0.01, expm1l(x));
  TEST(logf(x), 1, 0, 4, logl(x));
  TEST(log2f(x), 1, 0, 1e-38, log2l(x));
  TEST(log10f(x), 2, 0, 1e30, log10l(x));
  TEST(log1pf(x), 1, -0.01, 0.01, log1pl(x));
  TEST(sinf(x), 2, -10, 10, sinl(x));
  TEST(sinf(x), 2, 1e5, 1e30, sinl(x));
  TEST(cosf(x), 2, -1e5, 1e5, cosl(x));
  TEST(tanf(x), 4, -100, 100, tanl(x));
  TEST(asinf(x), 2, -1, 1, asinl(x));
  TEST(acosf(x), 2, -1, 1, acosl(x));
  TEST(atanf(x), 2, -50, 50, atanl(x));
  TEST(atan2f(x, -2), 3, -50, 50, atan2l(x, -2));
  TEST(sinhf(x), 3, -89.4, 89.4, sinhl(x));
  TEST(coshf(x), 2, -89.4, 89.4, coshl(x));
  TEST(tanhf(x), 2, -10, 10, tanhl(x));
  TEST(asinhf(x), 3, -1e30, 1e30, asinhl(x));
  TEST(acoshf(x), 4, 1, 3, acoshl(x));
  TEST(atanhf(x), 3, -1, 1, atanhl(x));
  TEST(powf(x, 7), 4, -1e5, 1e5, powl(x, 7));
  TEST(powf(1.5f, x), 4, -200, 200, powl(1.5L, x));
  TEST(hypotf(x, 1e30f), 3, -1e31, 1e31, hypotl(x, 1e30f));
  TEST(erff(x), 2, -4, 4, erfl(x));
  TEST(erfcf(x), 4, -4, 9, erfcl(x));
  TEST(lgammaf(x), 6, 3, 1000, lgammal(x));
  TEST(tgammaf(x), 5, 0, 34, tgammal(x));
  TEST(fmodf(x, 0.7f), 0, -1e20, 1e20, fmodl(x, 0.7f));
  TEST(remainderf(x, 0.7f), 0, -1e6, 1e6, remainderl(x, 0.7f));
}
