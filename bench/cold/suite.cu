// A test suite of 320 kernels. Each is checked on a few sizes, and then launched for an amount of
// work that is spread evenly, on a logarithmic scale, from nothing up to a limit.
//
//   suite LOG2_LIMIT [STRIDE]    runs every STRIDE-th kernel, on up to 2^LOG2_LIMIT elements
#include "kernels.cuh"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <utility>
#include <vector>

namespace {

using Values = std::vector<long>;
using HashFunction = long (*)(long);
/// Computes the expected output on the host. `out` starts as zeros.
using Reference = void (*)(const Values &in, Values &out, HashFunction hash);

void mapReference(const Values &in, Values &out, HashFunction hash) {
  std::transform(in.begin(), in.end(), out.begin(), hash);
}

void stencilReference(const Values &in, Values &out, HashFunction hash) {
  for (size_t i = 0; i < in.size(); ++i)
    out[i] = hash(in[i ? i - 1 : 0] + in[i] + in[std::min(i + 1, in.size() - 1)]);
}

void blockSumsReference(const Values &in, Values &out, HashFunction hash) {
  for (size_t i = 0; i < in.size(); ++i)
    out[i / kThreads] += hash(in[i]);
}

void addWarpSumsReference(const Values &in, Values &out, HashFunction hash) {
  Values sums(in.size() / 32);
  for (size_t i = 0; i < in.size(); ++i)
    sums[i / 32] += hash(in[i]);
  for (size_t i = 0; i < in.size(); ++i)
    out[i] = in[i] + sums[i / 32];
}

void scanBlocksReference(const Values &in, Values &out, HashFunction hash) {
  for (size_t i = 0; i < in.size(); ++i)
    out[i] = hash(in[i]) + (i % kThreads ? out[i - 1] : 0);
}

void sortBlocksReference(const Values &in, Values &out, HashFunction hash) {
  mapReference(in, out, hash);
  for (auto block = out.begin(); block != out.end(); block += kThreads)
    std::sort(block, block + kThreads);
}

void multiplyTilesReference(const Values &in, Values &out, HashFunction hash) {
  Values tiles(in.size());
  mapReference(in, tiles, hash);
  for (size_t i = 0; i < in.size(); ++i)
    for (size_t k = 0; k < 16; ++k)
      out[i] += tiles[i / 16 * 16 + k] * tiles[i / kThreads * kThreads + k % 8 * 16 + i % 16];
}

void histogramReference(const Values &in, Values &out, HashFunction hash) {
  for (const long value : in)
    ++out[hash(value)];
}

void iterateReference(const Values &in, Values &out, HashFunction hash) {
  out = in;
  for (long &value : out)
    for (long left = value % 8; left > 0; --left)
      value = hash(value + left);
}

void addUnderLocksReference(const Values &in, Values &out, HashFunction hash) {
  for (size_t i = 0; i < in.size(); ++i)
    out[i % kLocks] += hash(in[i]);
}

constexpr int kLargest = 1 << 16;
double log2Limit;
int stride = 1, cases = 0, ran = 0, failures = 0;

template <class T>
void test(const char *name, void (*kernel)(const T *, T *, int), Reference reference,
          HashFunction hash) {
  const int number = cases++;
  if (number % stride != 0)
    return;
  ++ran;
  T *in, *out;
  cudaMalloc(&in, kLargest * sizeof(T));
  cudaMalloc(&out, kLargest * sizeof(T));
  cudaMemset(in, 0, kLargest * sizeof(T));
  const auto launch = [&](int count) {
    cudaMemset(out, 0, count * sizeof(T));
    kernel<<<count / kThreads, kThreads>>>(in, out, count);
  };
  const auto check = [&](int count) {
    Values values(count), expected(count);
    for (int i = 0; i < count; ++i)
      values[i] = (i * 7919L + number) % 1000;
    reference(values, expected, hash);
    std::vector<T> host(values.begin(), values.end());
    cudaMemcpy(in, host.data(), count * sizeof(T), cudaMemcpyHostToDevice);
    launch(count);
    if (cudaMemcpy(host.data(), out, count * sizeof(T), cudaMemcpyDeviceToHost) != cudaSuccess ||
        Values(host.begin(), host.end()) != expected) {
      ++failures;
      printf("case %d, %s, is wrong for %d elements\n", number, name, count);
    }
  };
  check(kThreads);
  check(3 * kThreads);
  // Multiples of the golden ratio spread evenly over the cases of each family.
  for (long left = std::exp2(log2Limit * std::fmod(number * 0.6180339887, 1)); left >= kThreads;
       left -= kLargest)
    launch(std::min<long>(left, kLargest) / kThreads * kThreads);
  check(16 * kThreads);
  cudaFree(in);
  cudaFree(out);
}

template <class T, class F> void testFamilies() {
#define TEST(family) test<T>(#family, family<T, F>, family##Reference, F::template of<long>)
  TEST(map);
  TEST(stencil);
  TEST(blockSums);
  TEST(addWarpSums);
  TEST(scanBlocks);
  TEST(sortBlocks);
  TEST(multiplyTiles);
  TEST(histogram);
  TEST(iterate);
  TEST(addUnderLocks);
}

template <class T, int... kRounds> void testType() { (testFamilies<T, Hash<kRounds>>(), ...); }

template <class... Types> void testAll() { (testType<Types, 1, 2, 3, 5, 8, 13, 21, 55>(), ...); }

} // namespace

int main(int count, char **arguments) {
  if (count < 2 || (count > 2 && (stride = int(strtol(arguments[2], nullptr, 10))) < 1)) {
    fputs("usage: suite LOG2_LIMIT [STRIDE]\n", stderr);
    return 2;
  }
  log2Limit = strtod(arguments[1], nullptr);
  testAll<int, unsigned long long, float, double>();
  printf("%d kernels, %d failures\n", ran, failures);
  return failures != 0;
}
