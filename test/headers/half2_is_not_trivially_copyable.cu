// The toolkit's __half2 and __nv_bfloat162 have copy constructors of their own.
// RUN: %cucc %s -o %t && %t | diff - %S/half2_is_not_trivially_copyable.expected
#include <cstdio>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

int main() {
  printf("%d %d\n", std::is_trivially_copyable_v<__half2>,
         std::is_trivially_copyable_v<__nv_bfloat162>);
}
