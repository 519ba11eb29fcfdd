// Special registers, braces with local .reg, predicated instructions, labels and shfl's predicate.
// RUN: %check-case
#include "rows.h"

#define SPECIAL(name)                                                                              \
  ({                                                                                               \
    unsigned r;                                                                                    \
    asm volatile("mov.u32 %0, %%" #name ";" : "=r"(r));                                            \
    r;                                                                                             \
  })

__device__ int scan_step(int v, int by) {
  asm volatile("{\n"
               "  .reg .s32 other;\n"
               "  .reg .pred in_range;\n"
               "  shfl.sync.up.b32 other|in_range, %0, %1, 0, 0xffffffff;\n"
               "  @in_range add.s32 %0, %0, other;\n"
               "}"
               : "+r"(v)
               : "r"(by));
  return v;
}

__device__ float load_or(const float *p, bool valid, float v) {
  asm volatile("{ .reg .pred p; setp.eq.b32 p, %2, 0; @!p ld.global.f32 %0, [%1]; }"
               : "+f"(v)
               : "l"(p), "r"(int(valid)));
  return v;
}

// Inlined twice, so the labels must be local to the braces.
__device__ __forceinline__ unsigned gcd(unsigned a, unsigned b) {
  asm("{\n"
      "  .reg .u32 r<2>;  // r0 and r1\n"
      "  .reg .pred done;\n"
      "  mov.u32 r0, %1;\n"
      "AGAIN:\n"
      "  setp.eq.u32 done, r0, 0;\n"
      "  @done bra END;\n"
      "  rem.u32 r1, %0, r0; mov.u32 %0, r0; mov.u32 r0, r1;\n"
      "  bra AGAIN;\n"
      "END:\n"
      "}"
      : "+r"(a)
      : "r"(b));
  return a;
}

__global__ void registers(Row *row, const float *in) {
  int t = threadIdx.x, chosen;
  unsigned swapped, ballot;
  ROW(SPECIAL(laneid)), ROW(SPECIAL(tid.x)), ROW(SPECIAL(ntid.x)), ROW(SPECIAL(nctaid.y));
  ROW(SPECIAL(lanemask_eq)), ROW(SPECIAL(lanemask_lt)), ROW(SPECIAL(lanemask_le));
  ROW(SPECIAL(lanemask_gt)), ROW(SPECIAL(lanemask_ge)), ROW(SPECIAL(dynamic_smem_size));
  ROW(scan_step(scan_step(scan_step(t, 1), 2), 4));
  ROW(load_or(t % 3 ? nullptr : in, t % 3 == 0, -1));
  ROW(gcd(t + 8, 12) * 16 + gcd(30, t));
  asm("{ .reg .pred p, q; setp.lt.s32 p, %1, 5;"
      " setp.gt.and.s32 q, %1, 1, p; selp.s32 %0, -7, %1, q; }"
      : "=r"(chosen)
      : "r"(t));
  asm("{ .reg .b16 lo, hi; mov.b32 {lo, hi}, %1; mov.b32 %0, {hi, lo}; }"
      : "=r"(swapped)
      : "r"(0xabcd0000 + t));
  asm volatile("{ .reg .pred p; setp.gt.f32 p, %1, 0f40400000;"
               " vote.sync.ballot.b32 %0, !p, -1; }"
               : "=r"(ballot)
               : "f"(float(t)));
  ROW(chosen), ROW(swapped), ROW(ballot);
}

int main() {
  Buffer<float> in(std::vector<float>{2.5f});
  Buffer<Row> rows(20);
  registers<<<1, 32, 256>>>(rows.p, in.p);
  printRows(rows, 8);
}
