// The rarer ways to write declarations, operands, branches and calls.
// RUN: %check-case -lcuda
#include "Inputs/forms.h"

// clang-format off
int main() {
  Forms forms;
  forms.trailer = ".func (.reg .u32 a) later() { mov.u32 a, 3; ret; }";
  for (int i = 0; i < 16; ++i)
    forms.objects[i] = 0x0706050403020100 + i * 0x0808080808080808;
  forms.declarations = R"(
# 12 "other.ptx" 1
#line 14 "other.ptx"
    .file 1
      "a;}.cu", 123, 456 .global .align 16 .u32 words[20] = {10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21};
    .const .align 16 .u16 halves[8] = {1, 2, 3, 4, 5, 6, 7, 8};
    .global .v2 .u32 pairs[] = {{1, 2}, {3, 4}, {5, 6}, {7, 8}};
    .global .u32 table[3][2] = {{1, 2}, {3, 4}, {5, 6}}, gaps[2][2] = {{}, {1}}, none[2] = {};
    .global .u32 many<3>, WARP_SZx = 9, generic = 8; .global .u64 wrapped = 0x1fffffffffffffff3;
    .extern .global .u32 twice[]; .global .u64 early = twice; .visible .global .u32 twice[2] = {5, 6};
    .extern .global .u32 twice[2];
    .global .align 4096 .u32 page; .shared .align 16 .u32 tile[64];
    .global .b32 real32 = 1.5; .global .b64 real64 = 0f3fc00000; .global .f64 widened = 0f3fc00000;
    .section .debug_str { .b8 1 /* } */ .b8 0 // }
    }
    .func (.reg .f32 a) scale(.reg .f32 x, .reg .f64 y) { cvt.rn.f32.f64 a, y; mul.f32 a, a, x; ret; }
    .func (.reg .v2 .u32 a) swap(.reg .v2 .u32 x) { mov.u32 a.x, x.y; mov.u32 a.g, x.r; ret; }
    .visible.func(.param.b32 a)next(.reg.u32 x){ add.u32 x, x, 1; st.param.b32 [a], x; ret; }
    .visible .func (.param .b32 a) other(.reg .u32 x); .alias other, next;
    .global .u64 targets[] = {next, other};
    .func (.param .b32 a) pick(.param .b32 i, .param .align 4 .b8 rest[]) {
      .reg .u32 x; .reg .u64 at; .reg .pred empty; ld.param.u32 x, [i]; setp.eq.u32 empty, x, 9; @empty bra done;
      mov.u64 at, rest; mad.wide.u32 at, x, 4, at; ld.local.u32 x, [at]; done: st.param.b32 [a], x; ret; }
  )";
  forms.run({
    "ld.global.u32 r0, words[2];", "ld.u32 r0, words[1 + 2];", "ld.const.u32 r0, halves[2];",
    "ld.global.u32 r0, pairs[2];", "ld.global.u32 r0, table[2];", "ld.param.u32 r0, objects[4];",
    "mov.u64 X, words[3]; ld.global.u32 r0, [X];", "cvta.global.u64 X, words[3]; ld.u32 r0, [X];",
    "st.local.u32 l[4], r1; ld.u32 r0, [l + 16];",
    "ld.global.u32 r0, gaps[0];", "ld.global.u32 r0, [gaps + 8];", "ld.global.u32 r0, [none];",
    "ld.global.u32 r0, [many2];", "ld.global.u32 r0, [WARP_SZx];", "ld.global.u32 r0, [generic];",
    "ld.global.u64 d0, [wrapped];", "ld.global.u64 X, [early]; ld.global.u32 r0, [X + 4];",
    "mov.u64 d0, page; and.b64 d0, d0, 255;",
    "ld.global.b32 r0, [real32];", "ld.global.b64 d0, [real64];", "ld.global.b64 d0, [widened];",
    "mov.u64 X, words; ld.global.u32 r0, [X + 4].unified;",
    "mov.u32 r0, objects; ld.param.u32 r0, [r0 + 8];",
    "cvta.param::entry.u64 X, objects; ld.u32 r0, [X + 12];",
    "cvta.param.u64 X, objects; isspacep.param::entry p0, X;",
    "mov.b64 v2, d1; mov.b32 r0, v2.g;", "mov.v2.u32 v2, {r1, r2}; mov.b64 d0, v2;",
    "mov.b64 vh, d1; mov.b32 r0, {vh.a, vh .r};", "mov.v4.u32 v4, %ntid; mov.b64 d0, {v4.w, v4.x};",
    "mov.v2.u32 {r1, r2}, {r2, r1};", "mov.v4.u16 {h0, h1, h2, h3}, %tid;", "mov.u32 r0, %tid .r;",
    "mov.b64 d0, {r1, 1.5};", "mov.b32 r0, {1.5, h1};", "mov.pred p0, 2;",
    ".reg .v2 .u32 a<2>; mov.b64 a1, d1; mov.u32 r0, a1.y;",
    ".reg .align 8 .u32 %a; mov.u32%a, 7; mov.u32 r0, %a;",
    ".reg .u32 a<12>; mov.u32 a01, 7; mov.u32 a1, 8; mov.u32 r0, a01;",
    ".local .u32 x<3>; st.local.u32 [x2], r1; st.local.u32 [x1], r2; ld.local.u32 r0, [x2];",
    ".loc 1 2 3 mov.u32 r0, 5;",
    "T: .branchtargets A<2>, B; rem.u32 r0, Thread, 3; brx.idx r0, T; A0: add.u32 r0, r0, 16; A1: add.u32 r0, r0, 32; B:",
    "bra A; { A: add.u32 r0, r0, 1; } A: { bra A; add.u32 r0, r0, 2; A: add.u32 r0, r0, 4; }",
    "call (f0), scale, (1.5, 2.5); mov.b32 r0, f0;", "call (_), scale, (1.5, 2.5);",
    ".reg .v2 .u32 a; mov.b64 a, d1; call (a), swap, (a); mov.b64 d0, a;",
    "call (r0), other, (41);",
    "P: .callprototype (.param .b32 _) _ (.reg .u32 _); ld.global.u64 X, targets[1]; call (r0), X, (5), P;",
    "T: .calltargets next; mov.u64 X, next; call (r0), X, (6), T;",
    "ld.global.u64 X, [targets]; call (r0), X, (7), targets;",
    ".param .align 4 .b8 rest[12]; st.param.b32 [rest + 8], r1; call (r0), pick, (2, rest);",
    "call (r0), pick, (9);",
    ".func (.reg .u32 a) later(); call (r0), later;",
    "lop3.or.b32 r0|p0, r1, r2, 1, 0x80, p1;", "lop3.and.b32 _|p0, r1, r2, 1, 0x80, !p1;",
  });
  forms.run({
    "and.b32 r0, Thread, 3; shl.b32 r0, r0, 2; ld.global.u32 r0, words[r0];",
    "and.b32 r0, Thread, 3; shl.b32 r0, r0, 2; ld.global.u32 r0, words[r0 + 4];",
    "and.b32 r0, Thread, 3; mov.u64 d0, words[r0 + 1]; mov.u64 X, words; sub.u64 d0, d0, X; mov.u32 r0, 0;",
    "mov.u64 d0, words[d1]; mov.u64 X, words; sub.u64 d0, d0, X;",
    "mov.u64 d0, words[r1]; mov.u64 X, words; sub.u64 d0, d0, X;",
    ".reg .s32 i; mov.s32 i, r1; mov.u64 d0, words[i]; mov.u64 X, words; sub.u64 d0, d0, X;",
    "mov.u64 d0, pairs[h1]; mov.u64 X, pairs; sub.u64 d0, d0, X;",
  });
  forms.run({"mov.u32 r0, %reserved_smem_offset_cap;", "mov.u64 d0, %current_graph_exec;", "mov.u32 r0, %pm0;", "mov.u64 d0, %pm7_64;",
    "mov.u32 r0, %envreg31;", "mov.u32 r0, %nctaid.w;",
    "mov.u64 d0, words[-1]; mov.u64 X, words; sub.u64 d0, d0, X;",
    "mov.u64 d0, words[Thread + -1]; mov.u64 X, words; sub.u64 d0, d0, X;",
    "mov.u64 d0, words[h1]; mov.u64 X, words; sub.u64 d0, d0, X;",
    "mov.f64 d0, 0f3fc00000;", "mov.f32 r0, 0d3ff8000000000000;",
    "mov.u16 h0, tile; st.shared.u32 [tile], 4; ld.shared.u32 r0, [h0]; mov.u16 h0, 0;",
    "P: .callprototype (.param .b32 _) _ (.reg .u32 _); mov.u32 r0, next; call (r0), r0, (1), P;"});
  forms.run({"stacksave.u32 r9; alloca.u32 r0, 16, 16; st.local.u32 [r0], r1; ld.local.u32 r0, [r0]; stackrestore.u32 r9; mov.u32 r9, R9;"});
  forms.declarations = ".func (.reg .u32 a, .reg .u64 b) two(.reg .u32 c) { add.u32 a, c, 1; mul.wide.u32 b, c, c; ret; }";
  forms.run({"call (r0, d0), two, (r1);"});
  forms.declarations = ".const .u32 k[2] = {4, 5}; .global .u32 at = k;";
  forms.run({"ld.global.u32 r0, [at]; ld.const.u32 r0, [r0 + 4];"});
}
