// As on an H100, a sum of negative zeros is +0, and ldmatrix needs rows aligned to 16 bytes.
// RUN: %cucc %s -o %t && %on-each-engine %t | FileCheck %s --match-full-lines
#include "case.h"

__global__ void negative_zeros(int *out) {
  float c[4] = {-0.f, -0.f, -0.f, -0.f};
  asm("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %4}, {%5}, "
      "{%0, %1, %2, %3};"
      : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3])
      : "r"(0x80008000), "r"(0));
  out[threadIdx.x] = __float_as_int(c[0]);
}

__global__ void load(int *out, int offset) {
  __shared__ __align__(16) int rows[33][4];
  const unsigned address = __cvta_generic_to_shared(rows[threadIdx.x]) + offset;
  asm volatile("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];"
               : "=r"(out[threadIdx.x])
               : "r"(address));
}

int main() {
  Buffer<int> out(32);
  negative_zeros<<<1, 32>>>(out.p);
  printf("sum: %x\n", out.get()[0]);
  // CHECK: sum: 0
  for (const int offset : {16, 8}) {
    load<<<1, 32>>>(out.p, offset);
    printf("%d: %s\n", offset, cudaGetErrorName(cudaDeviceSynchronize()));
  }
  // CHECK: 16: cudaSuccess
  // CHECK: 8: cudaErrorMisalignedAddress
}
