// Instructions whose results for large or special values are not the obvious ones.
// RUN: %check-case -lcuda
#include "Inputs/forms.h"

int main() {
  Forms forms;
  forms.target = ".version 8.8 .target sm_86";
  forms.threads = forms.shown = 64;
  forms.run({
      "lop3.and.b32 r0|p0,r1,r2,r3,0x80,!p1;",
      "bfe.u64 d0,d1,r2,r3;",
      "bfe.s64 d0,d1,r2,r3;",
      "bfe.u32 r0,r1,r2,r3;",
      "bfi.b64 d0,d1,d2,r3,r4;",
      "min.xorsign.abs.f16 h0,h1,h2;",
      "cvt.rp.ftz.f16.f32 h0,r1;",
      "cvt.rn.satfinite.f16x2.f32 r0,r1,r2;",
      "cvt.rz.relu.satfinite.bf16.f32 h0,r1;",
      "cvt.rn.satfinite.bf16.f32 h0,r1;",
      "vadd.u32.u32.u32.sat r0,r1,r2;",
      "vadd.u32.u32.u32 r0.h1,r1,r2,r3;",
      "vadd.s32.s32.s32.sat r0.b2,r1.h0,r2.b3,r3;",
      "vadd.u32.u32.s32.max r0,r1,r2,r3;",
      "vsub.s32.u32.s32.min r0,r1,r2,r3;",
      "vabsdiff.u32.u32.s32.sat.min r0,r1,r2,r3;",
      "vmin.u32.s32.u32.max r0,r1,r2,r3;",
      "vshl.u32.u32.u32.sat.clamp r0,r1,r2;",
      "vshl.s32.s32.u32.sat.wrap r0.h0,r1.b3,r2.b0,r3;",
      "vset.s32.u32.lt.min r0,r1.h1,r2.b0,r3;",
      "vmad.u32.u32.u32.sat.shr7 r0,r1,r2,r3;",
      "vmax.s32.s32.s32 r0,r1,r2,r3;",
  });
}
