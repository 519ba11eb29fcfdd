// Builds that pass with nvcc and g++ pass here, whatever they ask of the host compiler.
// DEFINE: %{check} = -o %t && %t | grep -x 4096
// RUN: cucc %s -std=c++11 -O2 -D_FORTIFY_SOURCE=2 -Xcompiler -Ofast,-march=native %{check}
// RUN: cucc %s -std=c++03 -Xcompiler -fprofile-generate,-fno-gnu-unique 2>%t.err %{check}
// RUN: FileCheck %s < %t.err
// RUN: cucc %s -Xcompiler -fsanitize=thread -o %t

// A wrapper like mpicxx adds its own headers and libraries.
// RUN: mkdir %t.mpi && echo '#define RANKS 1' > %t.mpi/ranks.h
// RUN: printf '#!/bin/sh\nexec g++ -I%t.mpi "$@" -lm\n' > %t.mpi/mpicxx && chmod +x %t.mpi/mpicxx
// RUN: cucc %s -ccbin %t.mpi/mpicxx -include ranks.h %{check}

// CHECK: warning: the host flag '-fprofile-generate' applies to CUDA files only with --via-source
// CHECK: warning: the host flag '-fno-gnu-unique' has no effect on CUDA files
#include <limits.h>
#include <stdio.h>

__global__ void print(int value) { printf("%d\n", value); }

int main() {
  print<<<1, 1>>>(PATH_MAX);
  return cudaDeviceSynchronize();
}
