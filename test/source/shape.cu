// The output is the user's text, with small edits.
// RUN: cucc --cuda --extended-lambda -DTILE=16 -include cuda_fp16.h %s -o %t.cpp
// RUN: grep -vE '^ *// (CHECK|RUN)' %t.cpp | FileCheck %s --strict-whitespace
// RUN: g++ -std=c++17 -Wall -Wextra -Werror -fsyntax-only -I%prefix/include %t.cpp

// clang-format off
// CHECK: #include <cucc/source.h>
// CHECK: #define TILE 16
// CHECK: #include "{{.*}}cuda_fp16.h"
// CHECK-NEXT: #line 1 "{{.*}}shape.cu"

// CHECK: #line 1 "{{.*}}Inputs/kernels.cuh"
// CHECK: {{^}}#define SQUARE(x) ((x) * (x))
// CHECK: {{^}}#include <vector>
#include "Inputs/kernels.cuh"
#include <vector>

// CHECK: {{^}}#ifdef __aarch64__
// CHECK-NEXT: {{^}}const int kLineBytes = 128;
#ifdef __aarch64__
const int kLineBytes = 128;
#else
const int kLineBytes = 64;
#endif

// CHECK: {{^}}// Reverses each tile.
// CHECK: {{^}}__global__ CUCC_HIDDEN void reverse(float *x, int n) { CUCC_KERNEL((x, n), (reverse), cucc::kSuspends, /*shared bytes*/ 64);
// CHECK-NEXT: {{^}}  __shared__ float (&tile)[TILE] = CUCC_BLOCK_STORAGE(tile);
// CHECK-NEXT: {{^}}  tile[threadIdx.x] = SQUARE(x[threadIdx.x]); // Not yet reversed.
// CHECK-NEXT: {{^}}  __syncthreads();
// CHECK-NEXT: {{^}}  x[threadIdx.x % cucc::divisor(n)] = tile[TILE - 1 - threadIdx.x % TILE];
// Reverses each tile.
__global__ void reverse(float *x, int n) {
  __shared__ float tile[TILE];
  tile[threadIdx.x] = SQUARE(x[threadIdx.x]); // Not yet reversed.
  __syncthreads();
  x[threadIdx.x % n] = tile[TILE - 1 - threadIdx.x % TILE];
}

// CHECK: {{^}}__host__ __device__ int side() { if (cucc::on_device()) {
// CHECK: {{^}}  return 800;
// CHECK: } else
// CHECK: {{^}}  return 0;
__host__ __device__ int side() {
#ifdef __CUDA_ARCH__
  return __CUDA_ARCH__;
#else
  return 0;
#endif
}

// CHECK: {{^}}__host__ __device__ int same(int x) { return x + kLineBytes; }
__host__ __device__ int same(int x) { return x + kLineBytes; }

// CHECK: {{^}}__constant__ static int table[4];
__constant__ int table[4];

// CHECK: {{^}}  CUCC_LAUNCH(reverse, n / TILE, TILE)(x, n);
void run(float *x, int n) {
  cudaMemcpyToSymbol(table, &n, sizeof n);
  reverse<<<n / TILE, TILE>>>(x, n);
}
// CHECK: {{^}}CUCC_VARIABLE(1, kConstantVariable, ::table);
