// A product of half matrices, accumulated in float. Each warp computes one 16 x 16 tile.
#include "bench.h"

#ifdef __CUDACC__
#include <mma.h>
using Half = __half;

__global__ void gemm(const __half *a, const __half *b, float *c, int n) {
  using namespace nvcuda::wmma;
  int row = (blockIdx.x * blockDim.x + threadIdx.x) / warpSize * 16;
  int column = (blockIdx.y * blockDim.y + threadIdx.y) * 16;
  fragment<matrix_a, 16, 16, 16, __half, row_major> left;
  fragment<matrix_b, 16, 16, 16, __half, row_major> right;
  fragment<accumulator, 16, 16, 16, float> sum;
  fill_fragment(sum, 0.0f);
  for (int k = 0; k < n; k += 16) {
    load_matrix_sync(left, a + row * n + k, n);
    load_matrix_sync(right, b + k * n + column, n);
    mma_sync(sum, left, right, sum);
  }
  store_matrix_sync(c + row * n + column, sum, n, mem_row_major);
}

static void multiply(const Half *a, const Half *b, float *c, int n) {
  gemm<<<dim3(n / 64, n / 64), dim3(128, 4)>>>(a, b, c, n);
}
#else
using Half = _Float16;

static void multiply(const Half *a, const Half *b, float *c, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    std::fill_n(c + i * n, n, 0);
    for (int k = 0; k < n; ++k)
      for (int j = 0; j < n; ++j)
        c[i * n + j] += float(a[i * n + k]) * float(b[k * n + j]);
  }
}
#endif

void bench::workload(Run &run) {
  const int n = run.pick(128, 1024 + 64);
  const auto a = run.random.reals<Half>(n * n, -1, 1), b = run.random.reals<Half>(n * n, -1, 1);
  Buffer<Half> left(a), right(b);
  Buffer<float> product(n * n);
  run.measure([&] { multiply(left, right, product, n); });

  const std::vector<float> wideA(a.begin(), a.end()), wideB(b.begin(), b.end());
  std::vector<float> want(n * n);
  for (int i = 0; i < n; ++i)
    for (int k = 0; k < n; ++k)
      for (int j = 0; j < n; ++j)
        want[i * n + j] += wideA[i * n + k] * wideB[k * n + j];
  expectNear("product", product.download(), want, 1e-3);
}
