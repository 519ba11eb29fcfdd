// The carry flag lives from one asm statement to the next, separately in every thread.
// RUN: %check-case
#include "rows.h"

#define CARRY_OP(name, text)                                                                       \
  __device__ __forceinline__ unsigned name(unsigned a, unsigned b) {                               \
    asm volatile(text " %0, %0, %1;" : "+r"(a) : "r"(b));                                          \
    return a;                                                                                      \
  }
CARRY_OP(add_cc, "add.cc.u32")
CARRY_OP(addc_cc, "addc.cc.u32")
CARRY_OP(addc, "addc.u32")
CARRY_OP(sub_cc, "sub.cc.u32")
CARRY_OP(subc_cc, "subc.cc.u32")
CARRY_OP(subc, "subc.u32")

__global__ void chains(Row *row, const unsigned *in) {
  const unsigned *a = in + threadIdx.x, *b = in + 3 + threadIdx.x;
  unsigned x[3] = {a[0], a[1], a[2]}, y[3] = {b[0], b[1], b[2]}, sum[4], difference[4], p[4];
  sum[0] = add_cc(x[0], y[0]);
#pragma unroll
  for (int i = 1; i < 3; ++i)
    sum[i] = addc_cc(x[i], y[i]);
  sum[3] = addc(0, 0);
  difference[0] = sub_cc(x[0], y[0]);
#pragma unroll
  for (int i = 1; i < 3; ++i)
    difference[i] = subc_cc(x[i], y[i]);
  difference[3] = subc(0, 0);
  // A 64 x 64 bit product in one statement.
  asm("mul.lo.u32 %0, %4, %6;\n\t"
      "mul.hi.u32 %1, %4, %6;\n\t"
      "mad.lo.cc.u32 %1, %5, %6, %1;\n\t"
      "madc.hi.u32 %2, %5, %6, 0;\n\t"
      "mad.lo.cc.u32 %1, %4, %7, %1;\n\t"
      "madc.hi.cc.u32 %2, %4, %7, %2;\n\t"
      "addc.u32 %3, 0, 0;\n\t"
      "mad.lo.cc.u32 %2, %5, %7, %2;\n\t"
      "madc.hi.u32 %3, %5, %7, %3;"
      : "=&r"(p[0]), "=&r"(p[1]), "=&r"(p[2]), "=&r"(p[3])
      : "r"(x[0]), "r"(x[1]), "r"(y[0]), "r"(y[1]));
  unsigned long long low = (unsigned long long)x[1] << 32 | x[0], high = y[0];
  asm volatile("add.cc.u64 %0, %0, %0;" : "+l"(low));
  asm volatile("addc.u64 %0, %0, %0;" : "+l"(high));
  ROW(sum[0]), ROW(sum[1]), ROW(sum[2]), ROW(sum[3]);
  ROW(difference[0]), ROW(difference[1]), ROW(difference[2]), ROW(difference[3]);
  ROW(p[0]), ROW(p[1]), ROW(p[2]), ROW(p[3]), ROW(low), ROW(high);
}

int main() {
  Buffer<unsigned> in(std::vector<unsigned>{~0u, ~0u, ~0u, 1, 0, 0, ~0u, 0x80000000, 0x9abcdef0,
                                            ~0u, 0xfffffffe, 0x12345678});
  Buffer<Row> rows(16);
  chains<<<1, 7>>>(rows.p, in.p);
  printRows(rows, 7);
}
