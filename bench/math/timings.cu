// Prints each math function's nanoseconds for one result, and the sum of its results' magnitudes.
// As CUDA it holds the kernels. As C++ it launches their twins in kernels.cl.
// Usage: timings PART_OF_A_NAME [KERNELS.cl OPTIONS]
#include "bench.h"
#include "functions.def"

#include <chrono>
#include <cstdio>
#include <cstring>

#ifdef __CUDACC__
#define KERNEL(Real, name, expression)                                                             \
  __global__ void name(const Real *xs, const Real *ys, Real u, Real *out) {                        \
    using T = Real;                                                                                \
    const int i = blockIdx.x * blockDim.x + threadIdx.x;                                           \
    [[maybe_unused]] const T x = xs[i], y = ys[i];                                                 \
    out[i] = expression;                                                                           \
  }
#define FLOAT_KERNEL(name, cuda, ...) KERNEL(float, float_##name, cuda)
#define DOUBLE_KERNEL(name, cuda, ...) KERNEL(double, double_##name, cuda)
IN_BOTH_PRECISIONS(FLOAT_KERNEL)
IN_FLOAT(FLOAT_KERNEL)
IN_BOTH_PRECISIONS(DOUBLE_KERNEL)
#endif

// Every row of the grid computes the same elements, so that they stay in the cache.
constexpr int kElements = 1024, kBlock = 1024, kRows = 512, kRepeats = 20;

template <class T, class Launch>
static void measure(const char *name, float low, float high, Launch launch) {
  bench::Random random(1);
  const bench::Buffer<T> xs(random.reals<T>(kElements, low, high)),
      ys(random.reals<T>(kElements, low, high)), out(kElements);
  std::chrono::duration<double, std::nano> best = std::chrono::hours(1);
  for (int repeat = 0; repeat < kRepeats; ++repeat) {
    const auto start = std::chrono::steady_clock::now();
    launch(xs, ys, out);
    bench::device::synchronize();
    best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
  }
  double sum = 0;
  for (const T result : out.download())
    sum += std::fabs(result);
  std::printf("%s %.4f %.9g\n", name, best.count() / (kElements * kRows), sum);
}

int main(int argc, char **argv) {
  if (argc != 2 && argc != 4)
    bench::fail("usage: %s PART_OF_A_NAME [KERNELS.cl OPTIONS]", argv[0]);
  bench::device::open(argc > 2 ? argv[2] : nullptr, argc > 2 ? argv[3] : "");
#define MEASURE(T, name, low, high)                                                                \
  if (std::strstr(#name, argv[1]))                                                                 \
    measure<T>(#name, low, high, [](auto &xs, auto &ys, auto &out) {                               \
      LAUNCH(name, dim3(kElements / kBlock, kRows), kBlock, xs, ys, T(1.7), out);                  \
    });
#define MEASURE_FLOAT(name, cuda, opencl, low, high) MEASURE(float, float_##name, low, high)
#define MEASURE_DOUBLE(name, cuda, opencl, low, high) MEASURE(double, double_##name, low, high)
  IN_BOTH_PRECISIONS(MEASURE_FLOAT)
  IN_FLOAT(MEASURE_FLOAT)
  IN_BOTH_PRECISIONS(MEASURE_DOUBLE)
}
