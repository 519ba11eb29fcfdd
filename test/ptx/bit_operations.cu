// Inline PTX for bits and integers: lop3, prmt in all modes, bfe, bfi, bfind, shifts, mad.wide.
// RUN: %check-case
#include "rows.h"

#define OP3(text, a, b, c)                                                                         \
  ({                                                                                               \
    unsigned r;                                                                                    \
    asm(text " %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c));                               \
    r;                                                                                             \
  })
#define OP2(text, a, b)                                                                            \
  ({                                                                                               \
    unsigned r;                                                                                    \
    asm(text " %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b));                                           \
    r;                                                                                             \
  })
#define OP1(text, a)                                                                               \
  ({                                                                                               \
    unsigned r;                                                                                    \
    asm(text " %0, %1;" : "=r"(r) : "r"(a));                                                       \
    r;                                                                                             \
  })

template <int Table> __device__ unsigned lop3(unsigned a, unsigned b, unsigned c) {
  asm("lop3.b32 %0, %0, %1, %2, %3;" : "+r"(a) : "r"(b), "r"(c), "n"(Table));
  return a;
}
__device__ long long mad_wide(int a, int b, long long c) {
  asm("mad.wide.s32 %0, %1, %2, %0;" : "+l"(c) : "r"(a), "r"(b));
  return c;
}

__global__ void bits(Row *row, const unsigned *in) {
  unsigned t = threadIdx.x, a = in[t], b = in[(t + 1) % 6], n = 7 * t;
  ROW(a), ROW(b), ROW(n);
  ROW(lop3<(0xf0 & 0xcc) | 0xaa>(a, 0x000f000f, 0x64006400));
  ROW(lop3<0x96>(a, b, n)), ROW(lop3<0x1b>(a, b, 0xffff));
  ROW(OP3("prmt.b32", a, b, 0x5140)), ROW(OP3("prmt.b32", a, b, 0xfb80 + t));
  ROW(OP3("prmt.b32.f4e", a, b, t)), ROW(OP3("prmt.b32.b4e", a, b, t));
  ROW(OP3("prmt.b32.rc8", a, b, t)), ROW(OP3("prmt.b32.ecl", a, b, t));
  ROW(OP3("prmt.b32.ecr", a, b, t)), ROW(OP3("prmt.b32.rc16", a, b, t));
  ROW(OP3("bfe.u32", a, n, 8)), ROW(OP3("bfe.s32", a, n, 8)), ROW(OP3("bfe.s32", a, 4, n));
  unsigned inserted;
  asm("bfi.b32 %0, %1, %2, %3, 12;" : "=r"(inserted) : "r"(b), "r"(a), "r"(n));
  ROW(inserted);
  ROW(OP1("bfind.u32", a)), ROW(OP1("bfind.s32", a)), ROW(OP1("bfind.shiftamt.u32", a));
  ROW(OP2("shl.b32", a, n)), ROW(OP2("shr.s32", a, n)), ROW(OP2("bmsk.clamp.b32", n, 6));
  ROW(OP3("shf.l.wrap.b32", a, a, n)), ROW(OP3("shf.r.clamp.b32", a, b, n));
  ROW(OP2("add.sat.s32", a, b)), ROW(OP2("mul.hi.s32", a, b)), ROW(OP2("mul24.hi.u32", a, b));
  ROW(OP3("mad.hi.u32", a, b, n)), ROW(OP3("dp4a.u32.s32", a, b, n));
  ROW(OP3("vabsdiff4.u32.u32.u32.add", a, b, n));
  ROW(mad_wide(a, b, -1));
}

int main() {
  Buffer<unsigned> in(
      std::vector<unsigned>{0, 0xffffffff, 0x7654ba98, 0x7f801234, 0x80000001, 0xf0e1d2c3});
  Buffer<Row> rows(40);
  bits<<<1, 6>>>(rows.p, in.p);
  printRows(rows, 6);
}
