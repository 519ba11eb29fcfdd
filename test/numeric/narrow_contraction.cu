// Which multiplications and additions of 16-bit reals fuse. Each operand is loaded anew, so that no
// two rows share a product.
// RUN: %check-case
#include "rows.h"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

__device__ unsigned bits(__half x) { return __half_as_ushort(x); }
__device__ unsigned bits(__nv_bfloat16 x) { return __bfloat16_as_ushort(x); }
__device__ unsigned bits(__half2 x) { return bits(x.x) | bits(x.y) << 16; }
__device__ unsigned bits(__nv_bfloat162 x) { return bits(x.x) | bits(x.y) << 16; }

#define SUM(...)                                                                                   \
  {                                                                                                \
    const T a = in[0], b = in[1], c = in[2], d = in[3];                                            \
    T p = a;                                                                                       \
    record(row++, #__VA_ARGS__, bits((__VA_ARGS__)));                                              \
    in += 4;                                                                                       \
  }

template <class T> __global__ void operators(Row *row, const T *in, T *out) {
  in += 64 * threadIdx.x, out += threadIdx.x;
  SUM(a * b + c)
  SUM(c + a * b)
  SUM(a * b - d)
  SUM(d - a * b)
  SUM(-(a * b) + d)
  SUM(a * b + c * d)
  SUM(a * b - d * d)
  SUM(p *= b, p += c)
  SUM(p = a * b, *out = p, p + c)
  SUM(p = a * b, *out = p + d, p + c)
}

__device__ __half inPtx(__half a, __half b, __half c) {
  unsigned short sum;
  asm("{ .reg .f16 p; mul.f16 p, %1, %2; add.f16 %0, p, %3; }"
      : "=h"(sum)
      : "h"(__half_as_ushort(a)), "h"(__half_as_ushort(b)), "h"(__half_as_ushort(c)));
  return __ushort_as_half(sum);
}

template <class T> __global__ void functions(Row *row, const T *in, T *) {
  in += 64 * threadIdx.x;
  SUM(__hadd(__hmul(a, b), c))
  SUM(__hadd_rn(__hmul(a, b), c))
  SUM(__hadd(__hmul_rn(a, b), c))
  SUM(__hadd_sat(__hmul(a, b), c))
  SUM(__hsub_sat(__hmul(a, b), d))
  SUM(__hadd(__hmul_sat(a, b), c))
  SUM(inPtx(a, b, c))
}

template <class T, class Real> void run(const char *title, void (*kernel)(Row *, const T *, T *)) {
  constexpr int kLanes = sizeof(T) / sizeof(Real), kThreads = 6;
  const std::vector<int> random = noise(kThreads * 64 * kLanes, 100);
  std::vector<Real> values;
  for (size_t i = 0; i < random.size(); ++i) {
    const int operand = i / kLanes % 4;
    const float fraction = 0.75f + random[i] / 1001.0f;
    values.push_back(Real(operand < 2 ? fraction : (operand == 2 ? -0.8f : 0.8f) * fraction));
  }
  Buffer<Real> in(values), out(kThreads * kLanes);
  Buffer<Row> rows(12);
  kernel<<<1, kThreads>>>(rows.p, (const T *)in.p, (T *)out.p);
  puts(title);
  printRows(rows, kThreads);
}

int main() {
  run<__half, __half>("half", operators);
  run<__half2, __half>("half2", operators);
  run<__nv_bfloat16, __nv_bfloat16>("bfloat16", operators);
  run<__nv_bfloat162, __nv_bfloat16>("bfloat162", operators);
  run<__half, __half>("functions", functions);
}
