// half, bfloat16 and the reals of 8, 6 and 4 bits, bit for bit, on special and random inputs.
// RUN: %check-case
#include "table.h"

#include <cuda_fp4.h>

template <class T> __device__ T fromBits(unsigned bits) {
  T value;
  memcpy((void *)&value, &bits, sizeof value);
  return value;
}

// clang-format off
#define ROWS(R) \
  R(__float2half(x)) R(__float2half_rz(x)) R(__float2half_ru(x)) R(__float2half_rd(x)) \
  R(__double2half(X)) R(__int2half_rn(a)) R(__int2half_rd(int(a) >> 15)) R(__ull2half_rn(A)) \
  R(__ll2half_ru(A)) R(__short2half_rz(a)) R(__half2int_rn(hh.x)) R(__half2ull_ru(hh.x)) \
  R(__half2short_rd(hh.x)) R(__half2uchar_rz(hh.x)) R((long long)hh.x) R((signed char)h) \
  R(__hadd_rn(h, k)) R(__hmul2_rn(hh, kk)) R(__hsub_sat(h, k)) R(__hfma(h, k, l)) \
  R(__hfma2(hh, kk, ll)) R(__hfma_relu(h, k, l)) R(__hfma_sat(h, k, l)) R(__hdiv(h, k)) \
  R(__hmax(h, k)) R(__hmin2(hh, kk)) R(__hmax_nan(h, k)) R(__hneg(h)) R(__habs2(hh)) \
  R(__hcmadd(hh, kk, ll)) R(hsqrt(h)) R(hceil(h)) R(__hneu2_mask(hh, kk)) R(__hle2(hh, kk)) \
  R(h != k) R(hh != kk) R(__hisinf(h)) R(__shfl_xor_sync(~0u, hh, 5)) R(__float2bfloat16(x)) \
  R(__float2bfloat16_rz(x)) R(__float2bfloat16_ru(x)) R(__float2bfloat16_rd(x)) \
  R(__double2bfloat16(X)) R(__int2bfloat16_rn(a)) R(__int2bfloat16_rd(int(a) >> 15)) \
  R(__ull2bfloat16_rn(A)) R(__ll2bfloat16_ru(A)) R(__short2bfloat16_rz(a)) \
  R(__bfloat162int_rn(pp.x)) R(__bfloat162ull_ru(pp.x)) R(__bfloat162short_rd(pp.x)) \
  R(__bfloat162uchar_rz(pp.x)) R((long long)pp.x) R((signed char)p) R(__hadd_rn(p, q)) \
  R(__hmul2_rn(pp, qq)) R(__hsub_sat(p, q)) R(__hfma(p, q, r)) R(__hfma2(pp, qq, rr)) \
  R(__hfma_relu(p, q, r)) R(__hfma_sat(p, q, r)) R(__hdiv(p, q)) R(__hmax(p, q)) \
  R(__hmin2(pp, qq)) R(__hmax_nan(p, q)) R(__hneg(p)) R(__habs2(pp)) R(__hcmadd(pp, qq, rr)) \
  R(hsqrt(p)) R(hceil(p)) R(__hneu2_mask(pp, qq)) R(__hle2(pp, qq)) R(p != q) R(pp != qq) \
  R(__hisinf(p)) R(__shfl_xor_sync(~0u, pp, 5)) R(__nv_fp8_e4m3(x)) R(__nv_fp8_e4m3(X)) \
  R(__nv_fp8_e4m3(int(a) >> 20)) R(float(fromBits<__nv_fp8_e4m3>(i))) \
  R(int(fromBits<__nv_fp8_e4m3>(i))) R(__nv_fp8x2_e4m3(hh)) R(__nv_fp8_e5m2(x)) \
  R(__nv_fp8_e5m2(X)) R(__nv_fp8_e5m2(int(a) >> 20)) R(float(fromBits<__nv_fp8_e5m2>(i))) \
  R(int(fromBits<__nv_fp8_e5m2>(i))) R(__nv_fp8x2_e5m2(hh)) R(__nv_fp8_e8m0(x)) \
  R(__nv_fp8_e8m0(X)) R(__nv_fp8_e8m0(int(a) >> 20)) R(float(fromBits<__nv_fp8_e8m0>(i))) \
  R(int(fromBits<__nv_fp8_e8m0>(i))) R(__nv_fp8x2_e8m0(hh)) \
  R(__nv_cvt_float_to_fp8(x, __NV_NOSAT, __NV_E4M3)) \
  R(__nv_cvt_float_to_fp8(x, __NV_NOSAT, __NV_E5M2)) \
  R(__nv_cvt_float_to_e8m0(x, __NV_NOSAT, cudaRoundZero)) \
  R(__nv_cvt_fp8x2_to_halfraw2(a, __NV_E5M2)) R(__nv_cvt_e8m0_to_bf16raw(i)) \
  R(__nv_fp6_e2m3(x)) R(__nv_fp6x4_e3m2(hh, kk)) R(__nv_fp4x2_e2m1(make_double2(X, Y))) \
  R(__nv_cvt_float2_to_fp4x2({x, y}, __NV_E2M1, cudaRoundZero)) \
  R(float4(fromBits<__nv_fp4x4_e2m1>(a))) R(__nv_cvt_fp6x2_to_halfraw2(a & 0x3f3f, __NV_E3M2))
// clang-format on

__global__ void evaluate(const Inputs *inputs, U64 *result) {
  TABLE_INPUTS;
  X = X == X ? X : 0; // A NaN from double keeps its payload, which is not promised.
  __half h = x, k = y, l = z;
  __nv_bfloat16 p = x, q = y, r = z;
  auto hh = fromBits<__half2>(a), kk = fromBits<__half2>(b), ll = fromBits<__half2>(c);
  auto pp = fromBits<__nv_bfloat162>(a), qq = fromBits<__nv_bfloat162>(b),
       rr = fromBits<__nv_bfloat162>(c);
  ROWS(TABLE_RESULT)
}

int main(int argc, char **) { runTable({ROWS(TABLE_LABEL)}, argc > 1, evaluate); }
