// -ftz flushes no denormal in a matrix product, and still applies to the arithmetic after it.
// RUN: %cucc -ftz=true %s -o %t && %on-each-engine %t | FileCheck %s --match-full-lines
#include "case.h"

// Every element of A and of the addends is the double whose bits are 3, and every one of B is 2.
__global__ void doubles(long long *out, double a) {
  double low = a, high = a;
  asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
      : "+d"(low), "+d"(high)
      : "d"(a), "d"(2.0));
  out[threadIdx.x] = __double_as_longlong(low);
}

// Every element of A and B is 2^-70, so that each sum is 2^-137, whose bits are 4096.
__global__ void floats(int *out, float one) {
  float c[4] = {};
  asm("mma.sync.aligned.m16n8k8.row.col.f32.bf16.bf16.f32 {%0, %1, %2, %3}, {%4, %4}, {%4}, "
      "{%0, %1, %2, %3};"
      : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3])
      : "r"(0x1c801c80));
  out[threadIdx.x] = __float_as_int(threadIdx.x == 0 ? c[0] : c[1] * one);
}

int main() {
  Buffer<long long> wide(32);
  doubles<<<1, 32>>>(wide.p, 3 * 0x1p-1074);
  // CHECK: 27
  printf("%lld\n", wide.get()[0]);
  Buffer<int> narrow(32);
  floats<<<1, 32>>>(narrow.p, 1);
  // CHECK-NEXT: 4096 0
  printf("%d %d\n", narrow.get()[0], narrow.get()[1]);
}
