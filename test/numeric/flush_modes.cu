// Under -ftz the CPU's own mode flushes for a kernel without doubles, and for nothing else.
// RUN: mkdir %t.keep && %cucc -ftz=true --keep --keep-dir %t.keep %s -o %t
// RUN: FileCheck %s --check-prefix=IR < %t.keep/flush_modes.portable.ll
// RUN: %on-each-engine %t | FileCheck %s
// CHECK: float: 0 0 2.93874e-39
// CHECK-NEXT: double: 4.24399e-314
// CHECK-NEXT: host: 2.93874e-39
#include "case.h"

// IR-LABEL: define {{.*}}onlyFloats
// IR-NOT: select
// IR: ret
extern "C" __global__ void onlyFloats(float *f) {
  f[2] = f[0];
  __syncthreads();
  f[0] *= 3;
}

// IR-LABEL: define {{.*}}atomicSum
// IR-SAME: #[[SUM:[0-9]+]]
extern "C" __global__ void atomicSum(float *f) { atomicAdd(f, f[1]); }

// IR-LABEL: define {{.*}}alsoDoubles
// IR: select
extern "C" __global__ void alsoDoubles(float *f, double *d) { f[1] *= 3, *d *= 0.5; }

// IR: attributes #[[SUM]] = {{.*}}"cucc.cpu-flushes"

int main() {
  Buffer<float> f(std::vector<float>{0x1p-128f, 0x1p-128f, 0});
  Buffer<double> d(std::vector<double>{0x1p-1040});
  onlyFloats<<<1, 1>>>(f.p);
  alsoDoubles<<<1, 1>>>(f.p, d.p);
  std::vector<float> floats = f.get();
  printf("float: %g %g %g\ndouble: %g\n", floats[0], floats[1], floats[2], d.get()[0]);
  volatile float tiny = 0x1p-127f;
  printf("host: %g\n", tiny / 2);
}
