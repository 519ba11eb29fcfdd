// Defines the matrix primitives as PTX instructions, for the operations that mma.h asks for. It is
// apart from ptx_primitives.h so that only the files with matrices pay for reading it. Where a type
// allows, it uses only instructions that sm_75 has.
#ifndef CUCC_DEVICE_PTX_MATRICES_H
#define CUCC_DEVICE_PTX_MATRICES_H

#include "../abi/matrices.h"
#include "narrow_formats.h"
#include "warp.h"

namespace cucc {
namespace matrix {

CUCC_DEVICE uint32_t widenHalf(uint32_t bits) { return bitsOf(HalfFormat::decode(uint16_t(bits))); }
CUCC_DEVICE uint32_t narrowToHalves(uint32_t low, uint32_t high) {
  return HalfFormat::encode(bitCast<float>(low)) |
         uint32_t(HalfFormat::encode(bitCast<float>(high))) << 16;
}

} // namespace matrix
} // namespace cucc

#define CUCC_MMA(form, operands, ...)                                                              \
  asm volatile("mma.sync.aligned." form " " operands : __VA_ARGS__)
#define CUCC_MMA_OF_FLOATS(form, operands, ...)                                                    \
  CUCC_MMA(form, "{%0, %1, %2, %3}, " operands ", {%0, %1, %2, %3};", "+r"(c0), "+r"(c1),          \
           "+r"(c2), "+r"(c3) : __VA_ARGS__)
#define CUCC_MMA_OF_INTEGERS(form, a, low, high)                                                   \
  CUCC_MMA(form, "{%0, %1}, {%2}, {%3}, {%0, %1};", "+r"(low), "+r"(high) : "r"(a), "r"(b0))

extern "C" {

CUCC_DEVICE cucc::matrix::Results __cucc_multiply_matrices(uint32_t, uint32_t operation,
                                                           uint32_t a0, uint32_t a1, uint32_t a2,
                                                           uint32_t a3, uint32_t b0, uint32_t b1,
                                                           uint32_t c0, uint32_t c1, uint32_t c2,
                                                           uint32_t c3) {
  using namespace cucc::matrix;
  if (operation & kHalfAddends) {
    c3 = widenHalf(c1 >> 16);
    c2 = widenHalf(c1);
    c1 = widenHalf(c0 >> 16);
    c0 = widenHalf(c0);
  }
  switch (elementOfA(operation)) {
  case Element::F16:
    CUCC_MMA_OF_FLOATS("m16n8k8.row.col.f32.f16.f16.f32", "{%4, %5}, {%6}", "r"(a0), "r"(a1),
                       "r"(b0));
    CUCC_MMA_OF_FLOATS("m16n8k8.row.col.f32.f16.f16.f32", "{%4, %5}, {%6}", "r"(a2), "r"(a3),
                       "r"(b1));
    break;
  case Element::BF16:
    CUCC_MMA_OF_FLOATS("m16n8k16.row.col.f32.bf16.bf16.f32", "{%4, %5, %6, %7}, {%8, %9}", "r"(a0),
                       "r"(a1), "r"(a2), "r"(a3), "r"(b0), "r"(b1));
    break;
  case Element::TF32:
    CUCC_MMA_OF_FLOATS("m16n8k8.row.col.f32.tf32.tf32.f32", "{%4, %5, %6, %7}, {%8, %9}", "r"(a0),
                       "r"(a1), "r"(a2), "r"(a3), "r"(b0), "r"(b1));
    break;
  case Element::F64:
    asm volatile("{ .reg .b64 a, b, c, d; mov.b64 a, {%4, %5}; mov.b64 b, {%6, %7}; "
                 "mov.b64 c, {%0, %1}; mov.b64 d, {%2, %3}; "
                 "mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {c, d}, {a}, {b}, {c, d}; "
                 "mov.b64 {%0, %1}, c; mov.b64 {%2, %3}, d; }"
                 : "+r"(c0), "+r"(c1), "+r"(c2), "+r"(c3)
                 : "r"(a0), "r"(a1), "r"(b0), "r"(b1));
    break;
  case Element::S8:
    CUCC_MMA_OF_INTEGERS("m8n8k16.row.col.s32.s8.s8.s32", a0, c0, c1);
    CUCC_MMA_OF_INTEGERS("m8n8k16.row.col.s32.s8.s8.s32", a1, c2, c3);
    break;
  case Element::U8:
    CUCC_MMA_OF_INTEGERS("m8n8k16.row.col.s32.u8.u8.s32", a0, c0, c1);
    CUCC_MMA_OF_INTEGERS("m8n8k16.row.col.s32.u8.u8.s32", a1, c2, c3);
    break;
  case Element::S4:
    CUCC_MMA_OF_INTEGERS("m8n8k32.row.col.s32.s4.s4.s32", a0, c0, c1);
    break;
  case Element::U4:
    CUCC_MMA_OF_INTEGERS("m8n8k32.row.col.s32.u4.u4.s32", a0, c0, c1);
    break;
  case Element::B1:
    if (operation & kXor)
      CUCC_MMA_OF_INTEGERS("m8n8k128.row.col.s32.b1.b1.s32.xor.popc", a0, c0, c1);
    else
      CUCC_MMA_OF_INTEGERS("m8n8k128.row.col.s32.b1.b1.s32.and.popc", a0, c0, c1);
    break;
  }
  return operation & kHalfResults ? Results{narrowToHalves(c0, c1), narrowToHalves(c2, c3), 0, 0}
                                  : Results{c0, c1, c2, c3};
}

/// ldmatrix reads only shared memory, so each lane fetches the address of its row and reads a word.
CUCC_DEVICE cucc::matrix::Results __cucc_load_matrices(uint32_t mask, uint32_t operation,
                                                       uint32_t low, uint32_t high) {
  cucc::matrix::Results words = {};
  __cucc_sync_warp(mask);
#pragma unroll
  for (uint32_t index = 0; index < cucc::matrix::matricesOf(operation); ++index) {
    const uint64_t row =
        cucc::shuffle(mask, uint64_t(high) << 32 | low, 8 * index + cucc::lane() / 4);
    const uint16_t *pair = reinterpret_cast<const uint16_t *>(row) + cucc::lane() % 4 * 2;
    uint32_t word;
    __builtin_memcpy(&word, static_cast<const void *>(pair), 4);
    if (operation & cucc::matrix::kTransposes)
      asm volatile("movmatrix.sync.aligned.m8n8.trans.b16 %0, %0;" : "+r"(word));
    words[index] = word;
  }
  __cucc_sync_warp(mask);
  return words;
}
}

#undef CUCC_MMA_OF_INTEGERS
#undef CUCC_MMA_OF_FLOATS
#undef CUCC_MMA

#endif
