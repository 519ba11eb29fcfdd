// The narrow reals and cuComplex.h work in host files that an ordinary compiler builds.
// RUN: g++ -std=c++14 -Wall -Wextra -Werror -I %prefix/include %s -o %t && %t | FileCheck %s
// CHECK: 3.5 12.25 3.5 5
#include <cuComplex.h>
#include <cuda_fp4.h>

#include <cstdio>

int main() {
  __half half = 1.5f;
  half += __half(2);
  __nv_bfloat16 brain(half);
  printf("%g %g %g %g\n", float(half), float(brain * brain), float(__nv_fp8_e4m3(brain)),
         cuCabsf(make_cuComplex(3, 4)));
}
