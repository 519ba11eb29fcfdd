// -ftz flushes float. It leaves half precision alone, unless inline PTX asks for it.
// RUN: cucc -ptx -arch=sm_80 --use_fast_math %s -o - | FileCheck %s --implicit-check-not=ftz.f16
#include <cuda_fp16.h>

// CHECK-DAG: setp.gt.f16
// CHECK-DAG: add.{{.*}}ftz.f32
// CHECK-DAG: neg.ftz.f16
__global__ void kernel(const half *in, half *out, float *wide, short *bits) {
  out[0] = __hgt(in[0], half(0)) ? in[1] : in[2];
  out[1] = __hmax(in[3], in[4]);
  out[2] = in[5] / in[6];
  out[3] = __habs(in[7]);
  out[4] = hceil(in[8]);
  out[5] = __hadd_rn(in[9], in[10]);
  wide[0] += wide[1];
  asm("neg.ftz.f16 %0, %0;" : "+h"(*bits));
}
