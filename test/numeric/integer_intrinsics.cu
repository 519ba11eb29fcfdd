// Integer intrinsics at their edges: zero, all ones, the sign bit, 24-bit overflow, big shifts.
// RUN: %check-case
#include "rows.h"

__global__ void intrinsics(Row *row, const unsigned *in) {
  int t = threadIdx.x;
  unsigned a = in[t], b = in[(t + 3) % 7], n = t * 11;
  unsigned long long wide = (unsigned long long)a << 32 | (a & b);
  ROW(a);
  ROW(b);
  ROW(__mul24(a, b));
  ROW(__umul24(a, b));
  ROW(__mulhi(a, b));
  ROW(__umulhi(a, b));
  ROW(__mul64hi(wide, ~wide));
  ROW(__umul64hi(wide, ~wide));
  ROW(__clz(a));
  ROW(__clzll(wide));
  ROW(__ffs(a));
  ROW(__ffsll(wide));
  ROW(__popc(a));
  ROW(__popcll(wide));
  ROW(__brev(a));
  ROW(__brevll(wide));
  ROW(__byte_perm(a, b, 0x0123));
  ROW(__byte_perm(a, b, 0x7410 + t));
  ROW(__funnelshift_l(a, b, n));
  ROW(__funnelshift_lc(a, b, n));
  ROW(__funnelshift_r(a, b, n));
  ROW(__funnelshift_rc(a, b, n));
  ROW(__fns(a, 0, 3));
  ROW(__fns(a, 20, -2));
  ROW(__fns(a, t, 0));
  ROW(__hadd(int(a), int(b)));
  ROW(__rhadd(a, b));
  ROW(__uhadd(a, b));
  ROW(__urhadd(a, b));
  ROW(__sad(a, b, 1));
  ROW(__usad(a, b, 1));
  ROW(__dp4a(int(a), int(b), -5));
  ROW(__dp4a(a, b, 5u));
  ROW(__dp2a_lo(int(a), int(b), 1));
  ROW(__dp2a_hi(a, b, 1u));
}

int main() {
  Buffer<unsigned> in(
      std::vector<unsigned>{0, 1, 0xffffffff, 0x80000000, 0x7fffffff, 0x00800001, 0x1234abcd});
  Buffer<Row> rows(40);
  intrinsics<<<1, 7>>>(rows.p, in.p);
  printRows(rows, 7);
}
