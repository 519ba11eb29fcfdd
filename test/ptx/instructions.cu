// Scalar, packed and warp-wide PTX instructions, on special and random inputs.
// RUN: %check-case
#include "table.h"

#define ASM(Result, out, text, in, first, second, third)                                           \
  [&] {                                                                                            \
    Result r;                                                                                      \
    asm volatile(text : "=" #out(r) : #in(first), #in(second), #in(third));                        \
    return r;                                                                                      \
  }()
#define WORD(text) ASM(unsigned, r, text, r, a, b, c)
#define LONG(text) ASM(U64, l, text, l, A, B, C)
#define FLOAT(text) ASM(float, f, text, f, x, y, z)
#define DOUBLE(text) ASM(double, d, text, d, X, Y, Z)
#define BITS(text) ASM(unsigned, r, text, f, x, y, z)
#define LONG2(opcode) LONG(#opcode " %0, %1, %2;")
#define WORD1(opcode) WORD(#opcode " %0, %1;")
#define WORD2(opcode) WORD(#opcode " %0, %1, %2;")
#define WORD3(opcode) WORD(#opcode " %0, %1, %2, %3;")
#define FLOAT1(opcode) FLOAT(#opcode " %0, %1;")
#define FLOAT2(opcode) FLOAT(#opcode " %0, %1, %2;")
#define FLOAT3(opcode) FLOAT(#opcode " %0, %1, %2, %3;")

// clang-format off
#define ROWS(R) \
  R(WORD1(abs.s32)) R(WORD1(cnot.b32)) R(WORD1(brev.b32)) R(WORD1(clz.b32)) \
  R(WORD1(bfind.shiftamt.s32)) R(WORD1(cvt.sat.u8.s32)) R(WORD1(cvt.sat.s16.u32)) \
  R(WORD1(cvt.s32.s8)) R(WORD1(cvt.rz.f32.s32)) R(WORD1(cvt.rp.f32.u32)) R(WORD1(neg.f16x2)) \
  R(WORD1(abs.bf16x2)) R(WORD2(sub.sat.s32)) R(WORD2(mul24.lo.s32)) R(WORD2(mul24.hi.s32)) \
  R(WORD2(min.u32)) R(WORD2(shr.u32)) R(WORD2(shr.s32)) R(WORD2(bmsk.wrap.b32)) \
  R(WORD2(bmsk.clamp.b32)) R(WORD2(szext.clamp.s32)) R(WORD2(szext.wrap.u32)) \
  R(WORD2(szext.wrap.s32)) R(WORD2(cvt.pack.sat.s16.s32)) R(WORD2(add.f16x2)) \
  R(WORD2(sub.ftz.sat.f16x2)) R(WORD2(mul.rn.f16x2)) R(WORD2(min.f16x2)) R(WORD2(max.NaN.bf16x2)) \
  R(WORD2(set.lt.u32.s32)) R(WORD2(set.hs.f32.u32)) R(WORD2(set.gtu.f16x2.f16x2)) \
  R(WORD2(set.ne.u32.f16x2)) R(WORD2(vadd.s32.u32.s32.sat)) R(WORD2(vabsdiff.u32.s32.s32)) \
  R(WORD2(vshl.u32.u32.u32.clamp)) R(WORD2(vshr.s32.s32.u32.wrap)) R(WORD2(vset.s32.u32.lt)) \
  R(WORD3(mad.hi.sat.s32)) R(WORD3(mad24.hi.u32)) R(WORD3(sad.s32)) R(WORD3(bfe.u32)) \
  R(WORD3(bfe.s32)) R(WORD3(prmt.b32)) R(WORD3(shf.l.clamp.b32)) R(WORD3(dp2a.hi.s32.u32)) \
  R(WORD3(slct.u32.s32)) R(WORD3(cvt.pack.sat.u8.s32.b32)) R(WORD3(cvt.pack.sat.s4.s32.b32)) \
  R(WORD3(fma.rn.f16x2)) R(WORD3(fma.rn.relu.bf16x2)) R(WORD3(vmin.s32.s32.s32.add)) \
  R(WORD3(vsub.s32.u32.u32.sat.max)) R(WORD3(vmad.s32.s32.u32.sat)) \
  R(WORD3(vmad.u32.u32.u32.po.shr15)) R(WORD3(vadd2.s32.s32.u32.sat)) \
  R(WORD3(vavrg4.s32.s32.s32)) R(WORD3(vsub4.u32.u32.u32.sat)) R(WORD3(vmax2.u32.u32.s32.add)) \
  R(WORD3(vset4.s32.u32.ge)) R(WORD("vadd.u32.u32.s32.sat %0.b1, %1.h1, %2.b3, %3;")) \
  R(WORD("vmad.s32.s32.s32 %0, -%1.h0, %2.b1, %3;")) \
  R(WORD("vmin4.s32.s32.u32 %0.b20, %1.b7015, %2.b3344, %3;")) \
  R(WORD("vadd2.u32.u32.u32.add %0.h1, %1.h21, %2, %3;")) R(WORD("bfi.b32 %0, %1, %2, %3, 9;")) \
  R(WORD("lop3.b32 %0, %1, %2, %3, (0xf0 ^ 0xcc) & ~0xaa & 0xff;")) \
  R(WORD("movmatrix.sync.aligned.m8n8.trans.b16 %0, %1;")) \
  R(WORD("{ .reg .pred p; shfl.sync.down.b32 %0|p, %1, %2, %3, -1; @p not.b32 %0, %0; }")) \
  R(WORD("shfl.sync.up.b32 %0, %1, %2, %3, -1;")) \
  R(WORD("shfl.sync.bfly.b32 %0, %1, %2, %3, -1;")) \
  R(WORD("shfl.sync.idx.b32 %0, %1, %2, %3, -1;")) R(WORD("redux.sync.min.s32 %0, %1, -1;")) \
  R(WORD("match.any.sync.b32 %0, %2, -1;")) \
  R(WORD("{ .reg .pred p, q; setp.lt.u32 p|q, %1, %2; bar.red.popc.u32 %0, 0, q; }")) \
  R(WORD("{ .reg .pred p; setp.eq.u32 p, %2, 0; vote.sync.uni.pred p, p, -1; selp.u32 %0, 1, 0, p; }")) \
  R(WORD("{ .reg .v2 .b16 v; mov.b32 {v.x, v.y}, %1; mul.wide.s16 %0, v.x, v.y; }")) \
  R(WORD("{ .reg .b32 t; sub.cc.u32 t, %1, %2; addc.u32 %0, 0, 0; }")) \
  R(WORD("{ .reg .b32 t; add.cc.u32 t, %1, %2; subc.u32 %0, 0, 0; }")) \
  R(WORD("{ .reg .b32 t; sub.cc.u32 t, %1, %2; madc.hi.u32 %0, %1, %2, %3; }")) \
  R(LONG2(mul.hi.s64)) R(LONG2(max.s64)) R(LONG("bfe.s64 %0, %1, 37, 40;")) \
  R(LONG("cvt.rm.f64.s64 %0, %1;")) R(LONG("cvt.sat.u32.s64 %0, %1;")) \
  R(LONG("{ .reg .b32 t; bfind.u64 t, %1; cvt.u64.u32 %0, t; }")) R(FLOAT1(sqrt.rp.f32)) \
  R(FLOAT1(rcp.rn.ftz.f32)) R(FLOAT1(neg.ftz.f32)) R(FLOAT1(cvt.rni.f32.f32)) \
  R(FLOAT1(cvt.sat.f32.f32)) R(FLOAT2(add.rz.sat.f32)) R(FLOAT2(mul.rm.ftz.f32)) \
  R(FLOAT2(div.rn.f32)) R(FLOAT2(min.NaN.f32)) R(FLOAT2(max.ftz.f32)) R(FLOAT2(copysign.f32)) \
  R(FLOAT2(set.ltu.f32.f32)) R(FLOAT3(fma.rp.f32)) R(FLOAT3(slct.ftz.f32.f32)) \
  R(FLOAT("mad.rn.f32 %0, %1, 0f40490FDB, -1.5e-1;")) R(BITS("cvt.rzi.s32.f32 %0, %1;")) \
  R(BITS("cvt.rpi.ftz.u32.f32 %0, %1;")) R(BITS("cvt.rni.s8.f32 %0, %1;")) \
  R(BITS("cvt.rmi.u16.f32 %0, %1;")) R(BITS("cvt.rna.tf32.f32 %0, %1;")) \
  R(BITS("cvt.rz.relu.f16x2.f32 %0, %1, %2;")) R(BITS("cvt.rn.bf16x2.f32 %0, %1, %2;")) \
  R(BITS("{ .reg .b16 h; cvt.rm.f16.f32 h, %1; cvt.rni.s32.f16 %0, h; }")) \
  R(BITS("{ .reg .pred p; testp.normal.f32 p, %1; selp.u32 %0, 1, 0, p; }")) \
  R(DOUBLE("fma.rz.f64 %0, %1, %2, %3;")) R(DOUBLE("div.rp.f64 %0, %1, %2;")) \
  R(DOUBLE("min.f64 %0, %1, %2;")) \
  R(DOUBLE("{ .reg .f32 f; cvt.rp.f32.f64 f, %1; cvt.f64.f32 %0, f; }")) \
  R(DOUBLE("{ .reg .s16 n; cvt.rzi.s16.f64 n, %1; cvt.rn.f64.s16 %0, n; }"))
// clang-format on

__global__ void evaluate(const Inputs *inputs, U64 *result) {
  TABLE_INPUTS;
  ROWS(TABLE_RESULT)
}

int main(int argc, char **) { runTable({ROWS(TABLE_LABEL)}, argc > 1, evaluate); }
