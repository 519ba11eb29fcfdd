// The register layouts of mma.sync for each element type. The reals are small, so sums are exact.
// RUN: %check-case
#include "table.h"

#include <cuda_fp16.h>

__device__ unsigned small(unsigned bits) {
  return __half_as_ushort(__half(bits % 7)) | __half_as_ushort(__half(int(bits >> 8 & 7) - 4))
                                                  << 16;
}
__device__ uint2 mmaHalf(unsigned a, unsigned b) {
  uint2 d;
  asm volatile(
      "mma.sync.aligned.m16n8k8.row.col.f16.f16.f16.f16 {%0, %1}, {%2, %3}, {%3}, {%2, %3};"
      : "=r"(d.x), "=r"(d.y)
      : "r"(a), "r"(b));
  return d;
}
__device__ float4 mmaTf32(unsigned a, unsigned b) {
  float4 d = {1, 2, 3, 4};
  auto real = [](unsigned bits) { return __float_as_uint(float(bits % 9 + 1)) + 0x1fff; };
  asm volatile("mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32 {%0, %1, %2, %3}, "
               "{%4, %5, %6, %7}, {%5, %6}, {%0, %1, %2, %3};"
               : "+f"(d.x), "+f"(d.y), "+f"(d.z), "+f"(d.w)
               : "r"(real(a)), "r"(real(b)), "r"(real(a >> 8)), "r"(real(b >> 8)));
  return d;
}
__device__ double2 mmaDouble(unsigned a, unsigned b) {
  double2 d = {0.5, 2};
  asm volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
               : "+d"(d.x), "+d"(d.y)
               : "d"(double(a % 1000)), "d"(double(b % 1000)));
  return d;
}
__device__ uint2 mmaBytes(unsigned a, unsigned b, unsigned c) {
  asm volatile("mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32 {%0, %1}, {%0}, {%1}, {%2, %2};"
               : "+r"(a), "+r"(b)
               : "r"(c));
  return {a, b};
}
#define INTEGER_MMA(form)                                                                          \
  [&] {                                                                                            \
    uint4 d = {a, b, c, 7};                                                                        \
    asm volatile("mma.sync.aligned." form                                                          \
                 " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%6, %4}, {%0, %1, %2, %3};"                \
                 : "+r"(d.x), "+r"(d.y), "+r"(d.z), "+r"(d.w)                                      \
                 : "r"(a), "r"(b), "r"(c), "r"(unsigned(A)));                                      \
    return d;                                                                                      \
  }()

// clang-format off
#define ROWS(R) \
  R(mmaHalf(small(a), small(b))) R(mmaTf32(a, b)) R(mmaDouble(a, b)) \
  R(INTEGER_MMA("m16n8k32.row.col.s32.s8.u8.s32")) \
  R(INTEGER_MMA("m16n8k64.row.col.satfinite.s32.u4.s4.s32")) \
  R(INTEGER_MMA("m16n8k256.row.col.s32.b1.b1.s32.xor.popc")) R(mmaBytes(a, b, c))
// clang-format on

__global__ void evaluate(const Inputs *inputs, U64 *result) {
  TABLE_INPUTS;
  ROWS(TABLE_RESULT)
}

int main(int argc, char **) { runTable({ROWS(TABLE_LABEL)}, argc > 1, evaluate); }
