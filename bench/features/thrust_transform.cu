// y = a x + y, by thrust::transform.
#include "bench.h"

#include <thrust/execution_policy.h>
#include <thrust/functional.h>
#include <thrust/transform.h>

void bench::workload(Run &run) {
  using namespace thrust::placeholders;
  const int n = run.pick(500'000, 32'000'000);
  const auto x = run.random.reals(n, -1, 1);
  auto y = run.random.reals(n, -1, 1);
  Buffer<float> left(x), right(y), out(n);
  float *a = left, *b = right, *c = out;
  run.measure([&] { thrust::transform(thrust::device, a, a + n, b, c, 1.5f * _1 + _2); });

  for (int i = 0; i < n; ++i)
    y[i] += 1.5f * x[i];
  expectNear("out", out.download(), y, 1e-6);
}
