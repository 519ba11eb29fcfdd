// A polynomial evaluated in half precision, two numbers to a thread.
#include "bench.h"

constexpr int kTerms = 8;

#ifdef __CUDACC__
#include <cuda_fp16.h>
using Half = __half;

__global__ void polynomial(const __half2 *in, __half2 *out, int pairs) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= pairs)
    return;
  __half2 x = in[i], sum = __float2half2_rn(1);
  for (int term = 1; term <= kTerms; ++term)
    sum = __hfma2(sum, x, __float2half2_rn(1.0f / (1 << term)));
  out[i] = __hmul2(sum, x);
}

static void apply(const Half *in, Half *out, int n) {
  polynomial<<<bench::ceilDiv(n / 2, 256), 256>>>((const __half2 *)in, (__half2 *)out, n / 2);
}
#else
using Half = _Float16;

static void apply(const Half *in, Half *out, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    Half x = in[i], sum = 1;
    for (int term = 1; term <= kTerms; ++term)
      sum = Half(float(sum) * float(x) + 1.0f / (1 << term));
    out[i] = sum * x;
  }
}
#endif

void bench::workload(Run &run) {
  const int n = run.pick(100'000, 16'000'000);
  const auto x = run.random.reals<Half>(n, -1, 1);
  Buffer<Half> in(x), out(n);
  run.measure([&] { apply(in, out, n); });

  const auto halves = out.download();
  std::vector<float> want(n);
  for (int i = 0; i < n; ++i) {
    float sum = 1;
    for (int term = 1; term <= kTerms; ++term)
      sum = sum * float(x[i]) + 1.0f / (1 << term);
    want[i] = sum * float(x[i]);
  }
  expectNear("out", std::vector<float>(halves.begin(), halves.end()), want, 1e-2);
}
