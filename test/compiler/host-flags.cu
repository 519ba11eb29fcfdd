// Builds that pass with nvcc and g++ pass here, whatever they ask of the host compiler.
// DEFINE: %{check} = -o %t && %t | grep -x 4096
// RUN: cucc %s -std=c++11 -O2 -D_FORTIFY_SOURCE=2 -Xcompiler -Ofast,-march=native %{check}
// RUN: cucc %s -std=c++03 -Xcompiler -fprofile-generate,-fgnu-tm,-funsigned-bitfields \
// RUN:   2>%t.err %{check}
// RUN: FileCheck %s < %t.err
// RUN: cucc %s -Xcompiler -fsanitize=thread -o %t

// Flags and values that only GCC has, and that no program depends on, pass in silence.
// RUN: cucc -c %s -o %t.o -Xcompiler -fno-gnu-unique,-fno-ipa-sra,-fgcse-after-reload,-mtune=intel \
// RUN:   -Xcompiler -mfpmath=both,-gstabs,-gz=zlib-gnu,-fprofile-use,-fdiagnostics-format=json \
// RUN:   -Xcompiler -gsplit-dwarf,--param,inline-unit-growth=9,'"-Wa,-adhln"' 2>&1 | count 0
// RUN: cucc -c %s -o %t.o -Xcompiler -std=c++11,-fno-threadsafe-statics,-fgnu89-inline 2>&1 | count 0
// RUN: echo | cucc -x cu -E - -Xcompiler -dM,-mabm | grep -x '#define __LZCNT__ 1'

// A wrapper like mpicxx adds its own headers and libraries.
// RUN: mkdir %t.mpi && echo '#define RANKS 1' > %t.mpi/ranks.h
// RUN: printf '#!/bin/sh\nexec g++ -I%t.mpi "$@" -lm\n' > %t.mpi/mpicxx && chmod +x %t.mpi/mpicxx
// RUN: cucc %s -ccbin %t.mpi/mpicxx -include ranks.h %{check}

// CHECK: warning: the host flag '-fprofile-generate' applies to CUDA files only with --via-source
// CHECK: warning: the host flag '-fgnu-tm' has no effect on CUDA files
// CHECK: warning: the host flag '-funsigned-bitfields' has no effect on CUDA files
#include <limits.h>
#include <stdio.h>

__global__ void print(int value) { printf("%d\n", value); }

int main() {
  print<<<1, 1>>>(PATH_MAX);
  return cudaDeviceSynchronize();
}
