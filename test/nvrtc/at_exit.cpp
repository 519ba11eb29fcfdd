// A program may compile while it exits, when the library's static objects would have been destroyed.
// RUN: g++ %s -I%prefix/include -L%prefix/lib64 -lnvrtc -Wl,-rpath,%prefix/lib64 -o %t
// RUN: env MALLOC_PERTURB_=165 %t | FileCheck %s
// CHECK-COUNT-2: NVRTC_SUCCESS
#include "Inputs/compile.h"

#include <cstdio>
#include <cstdlib>

static void compileLoop() {
  const Compiled compiled = compile("__global__ void k(float *x) {\n#pragma unroll\n"
                                    "for (int i = 0; i < 4; ++i) x[i] = sinf(x[i]); }");
  puts(nvrtcGetErrorString(compiled.result));
}

int main() {
  atexit(compileLoop);
  compileLoop();
}
