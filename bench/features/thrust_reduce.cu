// The sum of integers, by thrust::reduce.
#include "bench.h"

#include <numeric>
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>

void bench::workload(Run &run) {
  const int n = run.pick(500'000, 64'000'000);
  const auto values = run.random.words(n);
  Buffer<uint32_t> buffer(values);
  uint32_t *in = buffer, sum = 0;
  run.measure([&] { sum = thrust::reduce(thrust::device, in, in + n); });
  expectEqual<uint32_t>("sum", {sum}, {std::accumulate(values.begin(), values.end(), 0u)});
}
