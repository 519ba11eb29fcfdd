// Two builds of one file with the same options keep their internal kernels and variables apart.
// RUN: mkdir -p %t/1 %t/2
// RUN: for i in 1 2; do cd %t/$i; cp %s same.cu; printf "#define ID $i\n#define RUN run$i\n" > id.h; cucc -dc same.cu; done
// RUN: cd %t && cucc %S/Inputs/run_both.cu {1,2}/same.o -o app && %on-each-engine ./app | grep -x '111 222'
#include "id.h"

static __device__ int hundreds = 100 * ID;
static __managed__ int tens = 10 * ID;

namespace {
__constant__ int ones = ID;

__global__ void sum(int *out) { *out = hundreds + tens + ones; }
} // namespace

void RUN(int *out) { sum<<<1, 1>>>(out); }
