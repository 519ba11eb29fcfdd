// -ftz flushes float in every rounding mode, and neither bfloat16, half, nor PTX without .ftz.
// RUN: %check-case -ftz=true
#include "rows.h"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

__device__ unsigned bits(float x) { return __float_as_uint(x); }
__device__ unsigned bits(__half x) { return __half_as_ushort(x); }
__device__ unsigned bits(__nv_bfloat16 x) { return __bfloat16_as_ushort(x); }

#define BITS(...) record(row++, #__VA_ARGS__, bits(__VA_ARGS__))
#define PTX(text)                                                                                  \
  {                                                                                                \
    float result;                                                                                  \
    asm(text : "=f"(result) : "f"(x));                                                             \
    record(row++, text, bits(result));                                                             \
  }

__global__ void onlyFloats(Row *row, const float *in, float half) {
  const float x = in[threadIdx.x];
  BITS(-x);
  BITS(fabsf(x));
  BITS(copysignf(x, -half));
  BITS(fminf(x, half));
  BITS(fmaxf(x, -half));
  BITS(__saturatef(x));
  BITS(x * half);
  ROW(__float2int_ru(x));
  ROW(__float2ll_rd(x));
  ROW(bits(x) ^ 0x80000000);
  ROW(bits(x) & 0x7fffffff);
  BITS(__float2half_ru(x));
  BITS(__float2half_rd(x));
  BITS(__float2bfloat16_ru(x));
  BITS(__float2bfloat16_rz(x));
}

__global__ void testsBits(Row *row, const float *in, float) {
  // clang-format off
  ROW((bits(in[threadIdx.x] ) & 0x7fffffff) == 0);
  // clang-format on
  BITS(in[threadIdx.x] + in[threadIdx.x]);
}

__global__ void directed(Row *row, const float *in, float half) {
  const float x = in[threadIdx.x];
  BITS(__fadd_ru(x, half));
  BITS(__fsub_rd(half, x));
  BITS(__fadd_rz(x, x));
  BITS(__fmul_ru(x, half));
  BITS(__fmul_rd(x, half * 0x1p-60f));
  BITS(__fmul_rz(x, half));
  BITS(__fdiv_ru(x, 4 * half));
  BITS(__frcp_rd(x));
  BITS(__fsqrt_ru(fabsf(x)));
  BITS(__fmaf_ru(x, half, x));
  BITS(__fmaf_ieee_rn(x, half, x));
  BITS(__fmaf_ieee_rd(x, half, x));
  BITS(__double2float_ru(half * 0x1p-140 * threadIdx.x));
  BITS(__double2float_rd(half * -0x1p-200 * threadIdx.x));
}

__global__ void narrow(Row *row, const float *in, float half) {
  const __nv_bfloat16 b = __ushort_as_bfloat16(bits(in[threadIdx.x]) >> 16), h = half;
  BITS(b + b);
  BITS(b - h);
  BITS(b * h);
  BITS(b / h);
  BITS(-b);
  BITS(__habs(b));
  BITS(__hfma(b, h, b));
  BITS(__hmax(b, -h));
  BITS(hceil(b));
  BITS(hsqrt(__habs(b)));
  ROW(b > b * h);
  ROW(__bfloat162int_ru(b));
  BITS(__bfloat162float(b) * half);
}

__global__ void inPtx(Row *row, const float *in, float) {
  const float x = in[threadIdx.x];
  PTX("neg.f32 %0, %1;")
  PTX("abs.f32 %0, %1;")
  PTX("abs.ftz.f32 %0, %1;")
  PTX("add.rp.f32 %0, %1, %1;")
  PTX("add.rp.ftz.f32 %0, %1, 0f3F800000;")
  PTX("fma.rn.f32 %0, %1, 0f40000000, %1;")
  PTX("div.rn.f32 %0, %1, 0f40000000;")
  PTX("min.f32 %0, %1, 0f3F800000;")
  PTX("cvt.rpi.f32.f32 %0, %1;")
  PTX("cvt.sat.f32.f32 %0, %1;")
  PTX("slct.f32.f32 %0, 0f3F800000, 0f40000000, %1;")
  PTX("{ .reg .f64 d; cvt.f64.f32 d, %1; cvt.rn.f32.f64 %0, d; }")
  BITS(x + x);
}

int main() {
  Buffer<float> in(std::vector<float>{0x1p-149f, -0x1.8p-130f, 0x1p-127f, 0x1p-126f, -0x1.4p-126f});
  for (auto kernel : {onlyFloats, testsBits, directed, narrow, inPtx}) {
    Buffer<Row> rows(16);
    kernel<<<1, 5>>>(rows.p, in.p, 0.5f);
    printRows(rows, 5);
  }
}
