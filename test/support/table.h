// Evaluates a table of expressions on many inputs, and prints a hash of each one's results. With
// an argument, the program prints every result instead, to find where it differs from a GPU.
#pragma once

#include "case.h"

#include <cstring>
#include <random>

using U64 = unsigned long long;

// One thread's inputs: special values for the first threads, then random ones of mixed sizes.
struct Inputs {
  unsigned a, b, c;
  U64 A, B, C;
  float x, y, z;
  double X, Y, Z;
};
constexpr int kThreads = 512;

inline std::vector<Inputs> makeInputs() {
  const U64 words[] = {0,          1,  ~0ull,      0x80000000, 0x7fffffff,
                       1ull << 63, 32, 0x7f80ff01, 0x7c008001, 31};
  const double reals[] = {0,     -0.0,  1,    -2.5, 1.0 / 0.0, -1.0 / 0.0, -__builtin_nan(""),
                          1e-40, 65520, -3e38};
  std::mt19937_64 random(1);
  auto word = [&](int i, int special) {
    U64 bits = random();
    return i < 100 ? words[special % 10] : i % 4 ? bits : bits % 70;
  };
  auto real = [&](int i, int special) {
    U64 bits = random();
    double unit = double((long long)bits >> (i % 3 ? 11 : 51)) / double(1ll << (i % 3 ? 52 : 12));
    return i < 100 ? reals[special % 10]
                   : ldexp(unit, i % 5 ? int(bits % 12) - 3 : int(bits % 180) - 110);
  };
  std::vector<Inputs> inputs;
  for (int i = 0; i < kThreads; ++i)
    inputs.push_back({unsigned(word(i, i)), unsigned(word(i, i / 10)), unsigned(word(i, i / 3)),
                      word(i, i), word(i, i / 10), word(i, i / 3), float(real(i, i)),
                      float(real(i, i / 10)), float(real(i, i / 3)), real(i, i), real(i, i / 10),
                      real(i, i / 3)});
  return inputs;
}

template <class T> __device__ U64 resultBits(T value) {
  U64 words[(sizeof value + 7) / 8] = {}, folded = 0;
  memcpy(words, &value, sizeof value);
  for (U64 word : words)
    folded = folded * 0x9e3779b97f4a7c15 + word;
  return folded;
}
// NaN payloads are not promised.
__device__ inline U64 resultBits(float x) { return x == x ? __float_as_uint(x) : ~0u; }
__device__ inline U64 resultBits(double x) { return x == x ? __double_as_longlong(x) : ~0ull; }

template <class Kernel, class... Arguments>
void runTable(const std::vector<const char *> &labels, bool verbose, Kernel kernel,
              Arguments... arguments) {
  Buffer<Inputs> inputs(makeInputs());
  Buffer<U64> results(labels.size() * kThreads);
  kernel<<<kThreads / 128, 128>>>(inputs.p, results.p, arguments...);
  std::vector<U64> all = results.get();
  for (size_t row = 0; row < labels.size(); ++row) {
    U64 hash = 0;
    printf("%s:", labels[row]);
    for (int i = 0; i < kThreads; ++i) {
      hash = (hash ^ hash >> 29 ^ all[row * kThreads + i]) * 0x100000001b3;
      if (verbose)
        printf(" %llx", all[row * kThreads + i]);
    }
    printf(" %016llx\n", hash);
  }
}

#define TABLE_LABEL(...) #__VA_ARGS__,
#define TABLE_RESULT(...) *result = resultBits(__VA_ARGS__), result += kThreads;
// Starts a kernel with the parameters (const Inputs *inputs, U64 *result, ...).
#define TABLE_INPUTS                                                                               \
  int i = blockIdx.x * blockDim.x + threadIdx.x;                                                   \
  [[maybe_unused]] unsigned a = inputs[i].a, b = inputs[i].b, c = inputs[i].c;                     \
  [[maybe_unused]] U64 A = inputs[i].A, B = inputs[i].B, C = inputs[i].C;                          \
  [[maybe_unused]] float x = inputs[i].x, y = inputs[i].y, z = inputs[i].z;                        \
  [[maybe_unused]] double X = inputs[i].X, Y = inputs[i].Y, Z = inputs[i].Z;                       \
  result += i
