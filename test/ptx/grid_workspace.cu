// A grid barrier as nvcc builds it: on a counter whose address is in two special registers.
// RUN: %cucc %s -o %t && %on-each-engine %t | FileCheck %s
// CHECK: cooperative: 2 1
// CHECK-NEXT: ordinary: 0 0
#include "case.h"

__global__ void exchange(int *cells, int *out) {
  unsigned *workspace;
  asm("{ .reg .b32 low, high; mov.u32 low, %%envreg2; mov.u32 high, %%envreg1;"
      "  mov.b64 %0, {low, high}; }"
      : "=l"(workspace));
  if (!workspace)
    return;
  cells[blockIdx.x] = blockIdx.x + 1;
  __threadfence();
  atomicAdd(workspace + 1, 1);
  while (static_cast<volatile unsigned *>(workspace)[1] != gridDim.x)
    ;
  __threadfence();
  out[blockIdx.x] = cells[1 - blockIdx.x];
}

int main() {
  Buffer<int> cells(2), cooperative(2), ordinary(2);
  void *arguments[] = {&cells.p, &cooperative.p};
  for (int launch = 0; launch < 2; ++launch)
    check(cudaLaunchCooperativeKernel(exchange, 2, 1, arguments));
  exchange<<<2, 1>>>(cells.p, ordinary.p);
  show("cooperative", cooperative.get());
  show("ordinary", ordinary.get());
}
