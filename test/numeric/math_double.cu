// Double-precision library functions stay within their documented ULP bounds; special values.
// RUN: %check-case --extended-lambda
#include "ulp.h"

using Real = double;

int main() {
  const long double pi = acosl(-1);
  printf("the reference has more digits than double: %d\n", pi != (double)pi);
  TEST(rsqrt(x), 1, 0, 1e300, 1 / sqrtl(x));
  TEST(cbrt(x), 1, -1e6, 1e6, cbrtl(x));
  TEST(rcbrt(x), 1, -1e6, 1e6, 1 / cbrtl(x));
  TEST(exp(x), 1, -740, 712, expl(x));
  TEST(exp2(x), 1, -1070, 1030, exp2l(x));
  TEST(exp10(x), 1, -300, 300, powl(10, x));
  TEST(expm1(x), 1, -1e-5, 1e-5, expm1l(x));
  TEST(log(x), 1, 0, 4, logl(x));
  TEST(log2(x), 1, 0, 1e-308, log2l(x));
  TEST(log10(x), 1, 0, 1e300, log10l(x));
  TEST(log1p(x), 1, -1e-5, 1e-5, log1pl(x));
  TEST(sin(x), 2, -10, 10, sinl(x));
  TEST(cos(x), 2, 1e9, 1e300, cosl(x));
  TEST(tan(x), 2, -100, 100, tanl(x));
  TEST(sinpi(x), 2, -0.9, 0.9, sinl(x * acosl(-1)));
  TEST(asin(x), 2, -1, 1, asinl(x));
  TEST(acos(x), 2, -1, 1, acosl(x));
  TEST(atan2(-3.0, x), 2, -50, 50, atan2l(-3, x));
  TEST(sinh(x), 2, -710.4, 710.4, sinhl(x));
  TEST(cosh(x), 1, -20, 20, coshl(x));
  TEST(tanh(x), 1, -20, 20, tanhl(x));
  TEST(asinh(x), 3, -1e300, 1e300, asinhl(x));
  TEST(atanh(x), 2, -1, 1, atanhl(x));
  TEST(pow(x, -3.0), 2, -1e5, 1e5, powl(x, -3));
  TEST(pow(x, 0.5), 2, 0, 1e5, sqrtl(x));
  TEST(pow(1.5, x), 2, -1700, 1700, powl(1.5L, x));
  TEST(hypot(x, 1e300), 2, -1e301, 1e301, hypotl(x, 1e300));
  TEST(erf(x), 2, -6, 6, erfl(x));
  TEST(erfc(x), 5, -6, 26, erfcl(x));
  TEST(lgamma(x), 4, 3, 1000, lgammal(x));
  TEST(tgamma(x), 10, 0, 170, tgammal(x));
  TEST(fmod(x, 0.7), 0, -1e200, 1e200, fmodl(x, 0.7));
}
