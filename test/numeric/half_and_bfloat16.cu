// half, half2 and bfloat16 round after every operation; conversions at ties, overflow and NaN.
// RUN: %check-case
#include "rows.h"

#include <cmath>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

__device__ float f(__half h) { return __half2float(h); }
__device__ float f(__nv_bfloat16 b) { return __bfloat162float(b); }

__global__ void narrow(Row *row, const float *in) {
  float x = in[threadIdx.x];
  __half h = __float2half(x), k = __float2half(1.001f);
  __half2 pair = __halves2half2(h, k);
  __nv_bfloat16 b = __float2bfloat16(x), c = __float2bfloat16(1.01f);
  ROW(x), ROW(__half_as_ushort(h)), ROW(__bfloat16_as_ushort(b));
  ROW(f(__float2half_rz(x))), ROW(f(__float2half_ru(x))), ROW(f(__float2half_rd(x)));
  ROW(f(__double2half(x * (1 + 0x1p-40)))); // Rounded once, not through float.
  ROW(__half2int_rn(h)), ROW(__half2short_rz(h)), ROW(__half2uint_ru(h));
  ROW(f(__int2half_rn(2047 + threadIdx.x)));
  ROW(f(h + k)), ROW(f(h + k - h)), ROW(f(h * k)), ROW(f(__hfma(h, k, -h)));
  ROW(f(__hsub(__hmul_rn(h, k), h))), ROW(f(__hadd_sat(h, -k))), ROW(f(__hfma_relu(h, k, k)));
  ROW(f(__hmax(h, k))), ROW(f(__hmin_nan(h, k))), ROW(f(hrint(h))), ROW(f(hfloor(h)));
  ROW(h < k), ROW(__hltu(h, k)), ROW(__hne(h, k)), ROW(__hisinf(h));
  ROW(f(__hmul2(pair, __lowhigh2highlow(pair)).y)), ROW(f(__hfma2(pair, pair, pair).x));
  ROW(f(__hgt2(pair, __half2half2(k)).x)), ROW(__hgeu2_mask(pair, __lowhigh2highlow(pair)));
  ROW(__hbeq2(pair, pair)), ROW(f(__hcmadd(pair, __floats2half2_rn(0, 1), pair).y));
  ROW(f(__float2bfloat16_rz(x))), ROW(f(__float2bfloat16_ru(x)));
  ROW(f(b + c)), ROW(f(b * c)), ROW(f(__hfma(b, c, -b))), ROW(f(__hmax(b, c)));
  ROW(f(__hadd2(__floats2bfloat162_rn(1, x), __bfloat162bfloat162(c)).y));
  ROW(__bfloat162int_rz(b));
}

int main() {
  Buffer<float> in(std::vector<float>{1 + 0x1p-11f, 1 + 0x3p-8f, -2.5f, 2049, 65519, 65520, 1e-7f,
                                      -0x1p-25f, NAN});
  Buffer<Row> rows(48);
  narrow<<<1, 9>>>(rows.p, in.p);
  printRows(rows, 9);
  __half on_host = __float2half(0.1f);
  printf("host: %.9g %.9g\n", __half2float(on_host), __bfloat162float(__float2bfloat16(0.1f)));
}
