// Libraries include the toolkit's .hpp headers by name.
// RUN: %cucc %s -o %t && %t | diff - %S/implementation_headers_by_name.expected
#include <cstdio>
#include <cuda_bf16.h>
#include <cuda_bf16.hpp>
#include <cuda_fp16.h>
#include <cuda_fp16.hpp>
#include <cuda_fp8.h>
#include <cuda_fp8.hpp>
#include <vector_functions.hpp>

int main() {
  printf("%g %g\n", __bfloat162float(__float2bfloat16(1.5f)), __half2float(__float2half(0.25f)));
}
