// The per-byte and per-halfword intrinsics: wrapping, saturating, comparing and averaging.
// RUN: %check-case
#include "rows.h"

__global__ void packed(Row *row, const unsigned *in) {
  unsigned a = in[threadIdx.x], b = in[(threadIdx.x + 1) % 6];
  ROW(a), ROW(b);
  ROW(__vadd2(a, b)), ROW(__vadd4(a, b)), ROW(__vsub2(a, b)), ROW(__vsub4(a, b));
  ROW(__vaddss2(a, b)), ROW(__vaddss4(a, b)), ROW(__vaddus2(a, b)), ROW(__vaddus4(a, b));
  ROW(__vsubss2(a, b)), ROW(__vsubss4(a, b)), ROW(__vsubus2(a, b)), ROW(__vsubus4(a, b));
  ROW(__vabs2(a)), ROW(__vabs4(a)), ROW(__vabsss2(a)), ROW(__vabsss4(a));
  ROW(__vneg2(a)), ROW(__vneg4(a)), ROW(__vnegss2(a)), ROW(__vnegss4(a));
  ROW(__vabsdiffs2(a, b)), ROW(__vabsdiffs4(a, b));
  ROW(__vabsdiffu2(a, b)), ROW(__vabsdiffu4(a, b));
  ROW(__vavgs2(a, b)), ROW(__vavgs4(a, b)), ROW(__vavgu2(a, b)), ROW(__vavgu4(a, b));
  ROW(__vhaddu2(a, b)), ROW(__vhaddu4(a, b));
  ROW(__vmaxs2(a, b)), ROW(__vmaxu4(a, b)), ROW(__vminu2(a, b)), ROW(__vmins4(a, b));
  ROW(__vcmpeq2(a, b)), ROW(__vcmpeq4(a, b)), ROW(__vcmpne4(a, b));
  ROW(__vcmpgts2(a, b)), ROW(__vcmpgtu4(a, b)), ROW(__vcmples4(a, b)), ROW(__vcmpltu2(a, b));
  ROW(__vseteq4(a, b)), ROW(__vsetges2(a, b)), ROW(__vsetltu4(a, b));
  ROW(__vsads2(a, b)), ROW(__vsads4(a, b)), ROW(__vsadu2(a, b)), ROW(__vsadu4(a, b));
  ROW(__vimax3_s32(a, b, -5)), ROW(__vimin3_u16x2(a, b, 0x40004000));
  ROW(__vimax_s16x2_relu(a, b)), ROW(__viaddmin_s32(a >> 2, b >> 2, 0x30000000));
}

int main() {
  Buffer<unsigned> in(std::vector<unsigned>{0x807f00ff, 0x8001ffff, 0x7fff8000, 0x7fff0180,
                                            0x12fe34dc, 0xf0037b05});
  Buffer<Row> rows(64);
  packed<<<1, 6>>>(rows.p, in.p);
  printRows(rows, 6);
}
