// WMMA in several shapes, types and layouts, with small integers so that every result is exact.
// RUN: %check-case
#include "case.h"

#include <cuda_bf16.h>
#include <mma.h>

using namespace nvcuda;

// D = 2 * (A * B + C) over two steps of K. All matrices have a leading dimension of 32.
template <int M, int N, int K, class In, class Acc, class LayoutA, class LayoutB, class Stored = In>
__global__ void product(const int *in, int *out, wmma::layout_t layout) {
  __shared__ __align__(32) Stored A[2][32 * 32], B[2][32 * 32];
  __shared__ __align__(32) Acc C[32 * 32];
  for (int i = threadIdx.x; i < 1024; i += 32) {
    for (int k = 0; k < 2; ++k)
      A[k][i] = Stored(in[i + k] - 3), B[k][i] = Stored(in[1030 + i - k] - 2);
    C[i] = Acc(i % 7);
  }
  __syncwarp();
  wmma::fragment<wmma::matrix_a, M, N, K, In, LayoutA> a;
  wmma::fragment<wmma::matrix_b, M, N, K, In, LayoutB> b;
  wmma::fragment<wmma::accumulator, M, N, K, Acc> sum, c;
  wmma::fill_fragment(sum, Acc(0));
  for (int k = 0; k < 2; ++k) {
    wmma::load_matrix_sync(a, A[k], 32);
    wmma::load_matrix_sync(b, B[k], 32);
    wmma::mma_sync(sum, a, b, sum);
  }
  wmma::load_matrix_sync(c, C, 32, wmma::mem_row_major);
  for (int i = 0; i < c.num_elements; ++i)
    c.x[i] = Acc(2) * (sum.x[i] + c.x[i]);
  __syncwarp();
  wmma::store_matrix_sync(C, c, 32, layout);
  __syncwarp();
  for (int i = threadIdx.x; i < 1024; i += 32)
    out[i] = int(C[i]);
}

int main() {
  using R = wmma::row_major;
  using C = wmma::col_major;
  Buffer<int> in(noise(2060, 7)), out(1024);
  auto run = [&](const char *label, auto kernel, wmma::layout_t layout = wmma::mem_row_major) {
    kernel<<<1, 32>>>(in.p, out.p, layout);
    show(label, out.get());
  };
  run("half 16x16x16 row row", product<16, 16, 16, half, float, R, R>);
  run("half 16x16x16 row col", product<16, 16, 16, half, float, R, C>);
  run("half 16x16x16 col row, stored col", product<16, 16, 16, half, float, C, R>,
      wmma::mem_col_major);
  run("half accumulator", product<16, 16, 16, half, half, R, C>);
  run("half 32x8x16", product<32, 8, 16, half, float, R, C>);
  run("half 8x32x16", product<8, 32, 16, half, float, C, C>);
  run("bfloat16", product<16, 16, 16, __nv_bfloat16, float, R, C>);
  run("int8", product<16, 16, 16, signed char, int, R, C>);
  run("tf32 16x16x8", product<16, 16, 8, wmma::precision::tf32, float, R, C, float>);
  run("double 8x8x4", product<8, 8, 4, double, double, R, C>);
}
