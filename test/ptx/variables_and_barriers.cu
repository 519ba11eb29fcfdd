// Inline PTX with a variable of its own and an indexed branch; the phases of an mbarrier.
// The rows of the mbarrier follow from the PTX ISA. The first two were recorded.
// RUN: %cucc %s -o %t && %on-each-engine %t | FileCheck %s
// CHECK: swapped: 5 6 7 8 9 a b c
// CHECK-NEXT: chosen: a 14 1e a 14 1e a 14
// CHECK-NEXT: false): 0 0 0 0 0 0 0 0
// CHECK-NEXT: token): 1 1 1 1 1 1 1 1
// CHECK-NEXT: false): 1 1 1 1 1 1 1 1
// CHECK-NEXT: token): 1 1 1 1 1 1 1 1
// CHECK-NEXT: false): 0 0 0 0 0 0 0 0
#include "rows.h"

#include <cuda_awbarrier_primitives.h>

// NVIDIA's __mbarrier_test_wait_parity traps below sm_90, although sm_80 has the instruction.
__global__ void variables(Row *row) {
  unsigned t = threadIdx.x, swapped, chosen;
  asm volatile("{ .shared .align 4 .b8 cells[32]; .reg .u32 at, base;"
               "  mov.u32 base, cells; mad.lo.u32 at, %1, 4, base; st.shared.u32 [at], %1;"
               "  bar.sync 0; ld.shared.u32 %0, [cells + 20]; add.u32 %0, %0, %1; }"
               : "=r"(swapped)
               : "r"(t));
  asm("{ arms: .branchtargets A, B, C; brx.idx %1, arms;"
      "  A: mov.u32 %0, 10; bra END; B: mov.u32 %0, 20; bra END; C: mov.u32 %0, 30; END: }"
      : "=r"(chosen)
      : "r"(t % 3));
  ROW(swapped), ROW(chosen);

  __shared__ __mbarrier_t barrier;
  if (t == 0)
    __mbarrier_init(&barrier, 8);
  __syncthreads();
  __mbarrier_token_t token = t < 2 ? __mbarrier_arrive_and_drop(&barrier) : 0;
  __syncthreads();
  ROW(__mbarrier_test_wait_parity(&barrier, false));
  __syncthreads();
  // The second phase expects only the six that are left.
  for (int phase = 0; phase < 2; ++phase) {
    if (t >= 2)
      token = __mbarrier_arrive(&barrier);
    __syncthreads();
    ROW(t < 2 || __mbarrier_test_wait(&barrier, token));
    ROW(__mbarrier_test_wait_parity(&barrier, false));
    __syncthreads();
  }
}

int main() {
  Buffer<Row> rows(7);
  variables<<<1, 8>>>(rows.p);
  printRows(rows, 8);
}
