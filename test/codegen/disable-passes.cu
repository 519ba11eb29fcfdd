// The compiler and the JIT both read CUCC_DISABLE_PASSES, and it is part of the cache's keys.
// RUN: not env CUCC_DISABLE_PASSES=typo %cucc -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=BAD
// RUN: %cucc %s -o %t && export CUCC_CACHE_DIR=%t.cache
// RUN: CUCC_ENGINE=simd %t 2>&1 | FileCheck %s
// RUN: mkdir %t.dumps && CUCC_ENGINE=simd CUCC_DISABLE_PASSES=group-fields CUCC_DUMP_IR=%t.dumps %t 2>&1 | FileCheck %s
// RUN: ls %t.dumps/*-specialise.ll && not ls %t.dumps/*-group-fields.ll
// RUN: CUCC_ENGINE=simd CUCC_DISABLE_PASSES=typo %t 2>&1 | FileCheck %s --check-prefixes=BAD,CHECK
// A value that the program sets once the runtime has started reaches neither the JIT nor the cache.
// RUN: CUCC_CACHE_DIR=%t.late CUCC_ENGINE=simd %t typo 2>&1 | FileCheck %s
//
// BAD: CUCC_DISABLE_PASSES: no optional pass is named 'typo'
// CHECK-NOT: cucc:
// CHECK: count 32
#include "case.h"

#include <cstdlib>

__global__ void count(int *sum) { atomicAdd(sum, 1); }

int main(int argc, char **argv) {
  Buffer<int> sum(1);
  if (argc > 1)
    setenv("CUCC_DISABLE_PASSES", argv[1], 1);
  count<<<1, 32>>>(sum.p);
  printf("count %d\n", sum.get()[0]);
}
