// Double products, quotients and roots in each rounding mode equal the CPU's, over the whole range.
// RUN: %cucc %s -o %t && %on-each-engine %t | FileCheck %s
// CHECK: 0 of 589824 differ
#include "case.h"

#include <cfenv>
#include <random>

#define RESULTS(mode) __dmul_##mode(x, y), __ddiv_##mode(x, y), __dsqrt_##mode(x)
struct Results {
  double of[3][3];
};

__global__ void compute(const double *operands, Results *results) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  double x = operands[2 * i], y = operands[2 * i + 1];
  results[i] = {{{RESULTS(rz)}, {RESULTS(ru)}, {RESULTS(rd)}}};
}

int main() {
  constexpr int kPairs = 1 << 16, kModes[] = {FE_TOWARDZERO, FE_UPWARD, FE_DOWNWARD};
  constexpr int kExponents[] = {-1080, -1030, -910, -545, -10, 505, 1010};
  std::mt19937_64 random(1);
  std::vector<double> operands(2 * kPairs);
  for (double &x : operands) {
    double fraction = 1 + ldexp(double(random() >> 12 >> random() % 2 * 50), -52);
    x = ldexp(random() % 2 ? fraction : -fraction, kExponents[random() % 7] + int(random() % 16));
  }
  Buffer<Results> results(kPairs);
  compute<<<kPairs / 256, 256>>>(Buffer<double>(operands).p, results.p);
  std::vector<Results> got = results.get();

  int differing = 0;
  for (int mode = 0; mode < 3; ++mode) {
    fesetround(kModes[mode]);
    for (int i = 0; i < kPairs; ++i) {
      volatile double x = operands[2 * i], y = operands[2 * i + 1];
      const double wanted[] = {x * y, x / y, sqrt(x)};
      for (int k = 0; k < 3; ++k) {
        double ours = got[i].of[mode][k];
        differing += ours == ours
                         ? ours != wanted[k] || std::signbit(ours) != std::signbit(wanted[k])
                         : wanted[k] == wanted[k];
      }
    }
  }
  printf("%d of %d differ\n", differing, 9 * kPairs);
}
