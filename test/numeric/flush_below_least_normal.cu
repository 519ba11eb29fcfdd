// Under -ftz, a result just below the least normal is zero, although as a denormal it would round
// up. The CPU's flushing mode and flushing by code agree on that.
// RUN: %cucc -ftz=true %s -o %t && %on-each-engine %t | FileCheck %s
// CHECK: mode: 0 80000000 0 0 800000 800000 800000 7f7fffff
// CHECK-NEXT: code: 0 80000000 0 0 800000 800000 800000 7f7fffff
// CHECK-NEXT: rest: 0 800000 0 80000000 0 0 0 0 800000 800000
#include "case.h"

#include <cfloat>

__device__ void nearest(float *o, float least, float below, float one) {
  o[0] = least * below;
  o[1] = -least * 0x1.fffffep-1f;
  o[2] = fmaf(least, below, one - 1);
  o[3] = below / (one * 0x1p126f);
  o[4] = least * one;
  o[5] = fmaf(least, -one, 2 * least);
  o[6] = least / one;
  o[7] = fmaf(FLT_MAX * one, one, least);
}

__global__ void byMode(float *o, float least, float below, float one) {
  nearest(o, least, below, one);
}

__global__ void byCode(float *o, float least, float below, float one) {
  nearest(o, least, below, one);
  o[8] = float(double(least) * below - 0x1p-170);
  o[9] = float(double(least) * one + 0x1p-170);
  o[10] = __fmul_ru(least, below);
  o[11] = __fmul_rd(-least, below);
  o[12] = __fmaf_ru(least, below, 0);
  o[13] = __fdiv_ru(below, 0x1p126f);
  o[14] = __frcp_ru(one * 0x1.000002p126f);
  o[15] = __double2float_ru(double(least) * below);
  o[16] = __fmul_rz(least, one);
  o[17] = __frcp_rd(one * 0x1p126f);
}

static void print(const char *name, const std::vector<unsigned> &all, int first, int count) {
  printf("%s:", name);
  for (int i = first; i < first + count; ++i)
    printf(" %x", all[i]);
  printf("\n");
}

int main() {
  Buffer<unsigned> out(18);
  byMode<<<1, 1>>>((float *)out.p, FLT_MIN, 0x1.fffffep-1f, 1);
  print("mode", out.get(), 0, 8);
  byCode<<<1, 1>>>((float *)out.p, FLT_MIN, 0x1.fffffep-1f, 1);
  print("code", out.get(), 0, 8);
  print("rest", out.get(), 8, 10);
}
