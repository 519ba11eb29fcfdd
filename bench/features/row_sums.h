// The workload of the two reductions: the sum of each row of a matrix, a block to a row.
#pragma once

#include "bench.h"

constexpr int kThreads = 256, kColumns = 4096;

#ifdef __CUDACC__
__global__ void sumRows(const float *matrix, float *sums);

static __device__ float sumOfOwnColumns(const float *matrix) {
  float sum = 0;
  for (int column = threadIdx.x; column < kColumns; column += kThreads)
    sum += matrix[blockIdx.x * kColumns + column];
  return sum;
}

static void reduce(const float *matrix, float *sums, int rows) {
  sumRows<<<rows, kThreads>>>(matrix, sums);
}
#else
static void reduce(const float *matrix, float *sums, int rows) {
#pragma omp parallel for
  for (int row = 0; row < rows; ++row) {
    float sum = 0;
#pragma omp simd reduction(+ : sum)
    for (int column = 0; column < kColumns; ++column)
      sum += matrix[row * kColumns + column];
    sums[row] = sum;
  }
}
#endif

inline void measureRowSums(bench::Run &run) {
  const int rows = run.pick(200, 20'000);
  const auto values = run.random.reals(size_t(rows) * kColumns, -1, 1);
  bench::Buffer<float> matrix(values), sums(rows);
  run.measure([&] { reduce(matrix, sums, rows); });

  std::vector<double> want(rows);
  for (size_t i = 0; i < values.size(); ++i)
    want[i / kColumns] += values[i];
  bench::expectNear("sums", sums.download(), want, 1e-3);
}
