// Prefix sums, by thrust::inclusive_scan, whose blocks wait for one another.
#include "bench.h"

#include <numeric>
#include <thrust/execution_policy.h>
#include <thrust/scan.h>

void bench::workload(Run &run) {
  const int n = run.pick(300'000, 32'000'000);
  auto values = run.random.words(n);
  Buffer<uint32_t> input(values), output(n);
  uint32_t *in = input, *out = output;
  run.measure([&] { thrust::inclusive_scan(thrust::device, in, in + n, out); });

  std::partial_sum(values.begin(), values.end(), values.begin());
  expectEqual("sums", output.download(), values);
}
