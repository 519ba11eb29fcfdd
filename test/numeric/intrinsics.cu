// The intrinsics with exact results, on special and random inputs.
// RUN: %check-case
#include "table.h"

__device__ int2 remquoOf(float x, float y) {
  int quotient;
  float rest = remquof(x, y, &quotient);
  return {int(resultBits(rest)), rest == rest ? quotient % 8 : 0};
}
__device__ U64 frexpOf(double x) {
  int exponent;
  double fraction = frexp(x, &exponent);
  return resultBits(fraction) + exponent;
}

// clang-format off
#define ROWS(R) \
  R(__vabs2(a)) R(__vabs4(a)) R(__vabsss2(a)) R(__vabsss4(a)) R(__vneg2(a)) R(__vneg4(a)) \
  R(__vnegss2(a)) R(__vnegss4(a)) R(__vabsdiffs2(a, b)) R(__vabsdiffs4(a, b)) \
  R(__vabsdiffu2(a, b)) R(__vabsdiffu4(a, b)) R(__vadd2(a, b)) R(__vadd4(a, b)) \
  R(__vaddss2(a, b)) R(__vaddss4(a, b)) R(__vaddus2(a, b)) R(__vaddus4(a, b)) R(__vavgs2(a, b)) \
  R(__vavgs4(a, b)) R(__vavgu2(a, b)) R(__vavgu4(a, b)) R(__vcmpeq2(a, b)) R(__vcmpeq4(a, b)) \
  R(__vcmpges2(a, b)) R(__vcmpges4(a, b)) R(__vcmpgtu2(a, b)) R(__vcmpgtu4(a, b)) \
  R(__vcmples2(a, b)) R(__vcmples4(a, b)) R(__vcmpltu2(a, b)) R(__vcmpltu4(a, b)) \
  R(__vcmpne2(a, b)) R(__vcmpne4(a, b)) R(__vhaddu2(a, b)) R(__vhaddu4(a, b)) R(__vmaxs2(a, b)) \
  R(__vmaxs4(a, b)) R(__vminu2(a, b)) R(__vminu4(a, b)) R(__vsads2(a, b)) R(__vsads4(a, b)) \
  R(__vsadu2(a, b)) R(__vsadu4(a, b)) R(__vseteq2(a, b)) R(__vseteq4(a, b)) R(__vsetgeu2(a, b)) \
  R(__vsetgeu4(a, b)) R(__vsetlts2(a, b)) R(__vsetlts4(a, b)) R(__vsub2(a, b)) R(__vsub4(a, b)) \
  R(__vsubss2(a, b)) R(__vsubss4(a, b)) R(__vsubus2(a, b)) R(__vsubus4(a, b)) \
  R(__fns(a, b % 32, int(c % 17) - 8)) R(__byte_perm(a, b, c)) R(__funnelshift_lc(a, b, c)) \
  R(__funnelshift_r(a, b, c)) R(__mul24(a, b)) R(__mul64hi(A, B)) R(__rhadd(int(a), int(b))) \
  R(__sad(a, b, c)) R(__brevll(A)) R(__dp2a_hi(int(a), int(b), int(c))) \
  R(__vimax3_s16x2_relu(a, b, c)) R(__viaddmin_u16x2(a, b, c)) R(__viaddmax_s32_relu(a, b, c)) \
  R(__vimin_s32_relu(a, b)) R(__fadd_rz(x, y)) R(__fmul_rz(x, y)) R(__fdiv_rz(x, y)) \
  R(__fsqrt_rz(x)) R(__fmaf_rz(x, y, z)) R(__dsub_rz(X, Y)) R(__dmul_rz(X, Y)) R(__drcp_rz(X)) \
  R(__fma_rz(X, Y, Z)) R(__double2float_rz(X * Y)) R(__int2float_rz(a)) R(__ull2float_rz(A)) \
  R(__ll2double_rz(A)) R(__fadd_ru(x, y)) R(__fmul_ru(x, y)) R(__fdiv_ru(x, y)) R(__fsqrt_ru(x)) \
  R(__fmaf_ru(x, y, z)) R(__dsub_ru(X, Y)) R(__dmul_ru(X, Y)) R(__drcp_ru(X)) \
  R(__fma_ru(X, Y, Z)) R(__double2float_ru(X * Y)) R(__int2float_ru(a)) R(__ull2float_ru(A)) \
  R(__ll2double_ru(A)) R(__fadd_rd(x, y)) R(__fmul_rd(x, y)) R(__fdiv_rd(x, y)) R(__fsqrt_rd(x)) \
  R(__fmaf_rd(x, y, z)) R(__dsub_rd(X, Y)) R(__dmul_rd(X, Y)) R(__drcp_rd(X)) \
  R(__fma_rd(X, Y, Z)) R(__double2float_rd(X * Y)) R(__int2float_rd(a)) R(__ull2float_rd(A)) \
  R(__ll2double_rd(A)) R(__frsqrt_rn(x)) R(llrintf(x)) R(lround(X)) R(ilogbf(x)) R(ilogb(X)) \
  R(logbf(x)) R(scalbnf(x, b)) R(remquoOf(x, y)) R(frexpOf(X)) R(fmodf(x, y)) R(nextafterf(x, y)) \
  R(fdimf(x, y)) R((unsigned char)x) R(short(X)) R((unsigned short)x)
// clang-format on

__global__ void evaluate(const Inputs *inputs, U64 *result) {
  TABLE_INPUTS;
  ROWS(TABLE_RESULT)
}

int main(int argc, char **) { runTable({ROWS(TABLE_LABEL)}, argc > 1, evaluate); }
