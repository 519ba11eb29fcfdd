// The layouts of mma.sp, and of mma.m8n8k4 on half. The reals are small, so sums are exact.
// RUN: %check-case
#include "table.h"

#include <cuda_fp16.h>

__device__ unsigned halves(unsigned bits) {
  return __half_as_ushort(__half(bits % 7)) | __half_as_ushort(__half(int(bits >> 8 & 7) - 4))
                                                  << 16;
}
__device__ unsigned tf32(unsigned bits) { return __float_as_uint(float(bits % 9) - 3); }
__device__ unsigned asIs(unsigned bits) { return bits; }

// Four bits for each pair of positions: any two in order, or the two halves of one tf32.
__device__ unsigned positions(unsigned bits, bool isTf32) {
  unsigned all = 0;
  for (int i = 0; i < 8; ++i, bits /= 6)
    all |= ((isTf32 ? 0xe4e4e4 : 0xedc984) >> bits % 6 * 4 & 15) << 4 * i;
  return all;
}

#define NARROW "{%4, %5}, {%6, %7}"
#define WIDE "{%4, %5, %6, %7}, {%7, %5, %4, %6}"
#define SPARSE(form, operands, selector, make)                                                     \
  [&] {                                                                                            \
    uint4 d = {tf32(a), tf32(b), tf32(c), 0};                                                      \
    asm volatile("mma." form " {%0, %1, %2, %3}, " operands ", {%0, %1, %2, %3}, %8, " #selector   \
                 ";"                                                                               \
                 : "+r"(d.x), "+r"(d.y), "+r"(d.z), "+r"(d.w)                                      \
                 : "r"(make(a)), "r"(make(b)), "r"(make(c)), "r"(make(A)),                         \
                   "r"(positions(i * 0x9e3779b1, #make[0] == 't')));                               \
    return d;                                                                                      \
  }()

#define QUADS(form, d, c)                                                                          \
  [&] {                                                                                            \
    struct {                                                                                       \
      unsigned r[8];                                                                               \
    } sums = {{tf32(a), tf32(b), 0, tf32(B), tf32(C), 0, tf32(A), 0}};                             \
    unsigned *r = sums.r;                                                                          \
    asm volatile("mma.sync.aligned.m8n8k4." form " " d ", {%8, %9}, {%10, %11}, " c ";"            \
                 : "+r"(r[0]), "+r"(r[1]), "+r"(r[2]), "+r"(r[3]), "+r"(r[4]), "+r"(r[5]),         \
                   "+r"(r[6]), "+r"(r[7])                                                          \
                 : "r"(halves(a)), "r"(halves(b)), "r"(halves(A)), "r"(halves(B)));                \
    return sums;                                                                                   \
  }()
#define FLOATS "{%0, %1, %2, %3, %4, %5, %6, %7}"
#define HALVES "{%11, %8, %10, %9}"

// clang-format off
#define ROWS(R) \
  R(SPARSE("sp.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32", NARROW, 2, halves)) \
  R(SPARSE("sp::ordered_metadata.sync.aligned.m16n8k32.row.col.f32.f16.f16.f32", WIDE, 1, halves)) \
  R(SPARSE("sp.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32", NARROW, 3, tf32)) \
  R(SPARSE("sp.sync.aligned.m16n8k16.row.col.f32.tf32.tf32.f32", WIDE, 0, tf32)) \
  R(SPARSE("sp.sync.aligned.m16n8k32.row.col.s32.s8.u8.s32", NARROW, 1, asIs)) \
  R(SPARSE("sp.sync.aligned.m16n8k64.row.col.satfinite.s32.u8.s8.s32", WIDE, 0, asIs)) \
  R(SPARSE("sp.sync.aligned.m16n8k64.row.col.s32.s4.u4.s32", NARROW, 0, asIs)) \
  R(SPARSE("sp.sync.aligned.m16n8k128.row.col.s32.u4.s4.s32", WIDE, 0, asIs)) \
  R(QUADS("row.col.f32.f16.f16.f32", FLOATS, FLOATS)) \
  R(QUADS("col.row.f32.f16.f16.f16", FLOATS, HALVES)) \
  R(QUADS("row.row.f16.f16.f16.f16", "{%0, %1, %2, %3}", HALVES))
// clang-format on

__global__ void evaluate(const Inputs *inputs, U64 *result) {
  TABLE_INPUTS;
  ROWS(TABLE_RESULT)
}

int main(int argc, char **) { runTable({ROWS(TABLE_LABEL)}, argc > 1, evaluate); }
