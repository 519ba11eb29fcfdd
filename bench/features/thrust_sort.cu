// Sorts integers, by thrust::sort, which is a radix sort on a GPU.
#include "bench.h"

#include <thrust/execution_policy.h>
#include <thrust/sort.h>

void bench::workload(Run &run) {
  const int n = run.pick(20'000, 2'000'000);
  auto values = run.random.words(n);
  Buffer<uint32_t> buffer(values);
  uint32_t *keys = buffer;
  run.measure([&] { buffer.upload(values); },
              [&] { thrust::sort(thrust::device, keys, keys + n); });

  std::sort(values.begin(), values.end());
  expectEqual("keys", buffer.download(), values);
}
