// The math library's exact steps are single instructions with AVX-512, and inline with AVX2.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: env CUCC_CPU=x86-64-v4 cucc -c --keep --simd-block 128 %s
// RUN: FileCheck %s --implicit-check-not=call < math_steps.power.simd.s
// RUN: env CUCC_CPU=x86-64-v3 cucc -c --keep --simd-block 128 %s
// RUN: FileCheck %s --implicit-check-not=call --check-prefix=AVX2 < math_steps.power.simd.s
// CHECK-DAG: vgetmantpd
// CHECK-DAG: vgetexppd
// CHECK-DAG: vscalefpd
// AVX2: vdivpd

extern "C" __global__ void power(double *x, const double *y) {
  x[threadIdx.x] = pow(x[threadIdx.x], y[threadIdx.x]);
}
